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

/**
 * What the automatic learning rate comes to for the step that follows a frame, if there is one.
 * @param {import("./types.js").Phase} phase
 * @param {number} iteration
 */
export function automaticRateAt({ automaticRate, settings }, iteration) {
  return automaticRate ? automaticRate / scheduleAt(settings, iteration).exaggeration : null;
}
