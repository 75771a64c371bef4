/** Timings taken inside the page, for colours.py. Each ends once the map has been painted. */

(async () => {
  const { playerAround } = await import("/assets/js/run/player.js");
  const player = playerAround(document.querySelector("[data-role=player]"));
  const nextRefresh = () => new Promise(requestAnimationFrame);
  const painted = () => nextRefresh().then(() => new Promise((resolve) => setTimeout(resolve)));

  Object.assign(window, {
    /** @param {string} colour */
    async recolour(colour) {
      const began = performance.now();
      player.colouring.choose(colour);
      do await painted();
      while (player.colouring.isWaiting);
      if (player.colouring.problem) throw new Error(player.colouring.problem);
      return performance.now() - began;
    },

    /** @param {string} text */
    async searchFor(text) {
      const box = document.querySelector(".finder input");
      const began = performance.now();
      box.value = text;
      box.dispatchEvent(new Event("input"));
      await painted();
      return performance.now() - began;
    },

    /**
     * Refreshes a second, over the same stretch of the run.
     * @param {object} look
     */
    async playWith(look) {
      Object.assign(player.look, look);
      Object.assign(player.clock.state, { position: 270, playing: true });
      await painted();
      const [rate] = await window.watchPlayback(1500);
      return rate;
    },
  });
})();
