/**
 * The exaggeration, momentum and compression for the step that follows a frame.
 * @param {import("./types.js").Settings} settings
 * @param {number} iteration
 */
export function scheduleAt(settings, iteration) {
  const exaggerating = iteration < Number(settings.exaggeration_iterations);
  const early = iteration < Number(settings.momentum_switch);
  return {
    exaggeration: exaggerating ? Number(settings.exaggeration) : 1,
    compression: exaggerating ? Number(settings.compression) : 0,
    momentum: Number(early ? settings.early_momentum : settings.late_momentum),
  };
}
