/** What a player's points are coloured by, which of them are picked, and which are faded. */

/** @import { Classes, Column } from "./columns.js" */
/** @import { Player } from "./player.js" */

import { derived } from "../lib/live.js";
import { themeColours } from "../lib/surface.js";
import { say } from "../lib/translation.js";
import { FollowedColumn, FRAME_COLOURS, hasClasses, IN_THE_SCENE, ownColumn } from "./columns.js";
import { paintOf } from "./paint.js";

/**
 * @typedef {import("./paint.js").Paint} Paint
 * @typedef {import("./paint.js").Swatch} Swatch
 */

export class Colouring {
  #player;
  #chosen;
  #named;
  /** @type {{ data?: import("./types.js").Data, column: Column | null }} kept until others come */
  #onShow = { column: null };

  /**
   * @param {Player} player
   * @param {AbortSignal} signal
   */
  constructor(player, signal) {
    this.#player = player;
    const toFetch = () => (IN_THE_SCENE.includes(this.colour) ? "" : this.colour);
    this.#chosen = new FollowedColumn(player, toFetch, signal);
    this.#named = new FollowedColumn(player, () => player.look.names && "names", signal);
  }

  get #data() {
    return this.#player.shown?.scene.data;
  }

  /** The link's `colour`, which is "class" for the data's own by whatever name it is asked for. */
  get colour() {
    const { colour } = this.#player.look;
    return !colour || colour === this.#data?.colour ? "class" : colour;
  }

  /**
   * Colour by something else. A class that leaves the legend stays picked, as a selection.
   * @param {string} colour
   */
  choose(colour) {
    const { focus, look } = this.#player;
    const wanted = colour === this.#data?.colour ? "class" : colour;
    const staysOwn = !this.#bringsClasses(this.colour) && !this.#bringsClasses(wanted);
    if (focus.isolated !== null && wanted !== this.colour && !staysOwn) {
      Object.assign(focus, { selection: this.picked(), isolated: null });
    }
    look.colour = wanted;
  }

  /**
   * A selection and a class narrow each other. If they share no point, the earlier is let go.
   * @param {{ selection: number[] | null } | { isolated: number | null }} choice
   */
  pick(choice) {
    const { focus } = this.#player;
    Object.assign(focus, choice);
    if (!this.picked()) Object.assign(focus, { selection: null, isolated: null }, choice);
  }

  /** Whether the colours asked for have yet to come from the source. */
  get isWaiting() {
    return this.#chosen.isWaiting;
  }

  /** Why the colours or the names asked for are not on show, or "". */
  get problem() {
    if (this.colour === "sigma" && this.#data && !this.#sigmas()) {
      return say("This method has no σ to colour by. Choose from the Colour menu.");
    }
    const chosen = this.#chosen.latest;
    return (chosen?.colour === this.colour && chosen.error) || this.#named.latest?.error || "";
  }

  /** The data's own column, whatever the map is coloured by. */
  own = derived(
    () => [this.#data],
    () => (this.#data ? ownColumn(this.#data) : null),
  );

  #sigmas = derived(
    () => [this.#player.shown?.phase],
    () => {
      const values = this.#player.shown?.phase.sigmas;
      return values ? /** @type {Column} */ ({ title: "σ", kind: "numbers", values }) : null;
    },
  );

  /** What the colours on show stand for. The data's own stand in for any that cannot be had. */
  column() {
    const [data, { latest }] = [this.#data, this.#chosen];
    const isOnItsWay = !IN_THE_SCENE.includes(this.colour) && !latest;
    if (isOnItsWay && this.#onShow.data === data) return this.#onShow.column;
    const wanted = this.colour === "sigma" ? this.#sigmas() : latest?.column;
    this.#onShow = { data, column: this.colour === "none" ? null : (wanted ?? this.own()) };
    return this.#onShow.column;
  }

  /**
   * The classes that `focus.isolated` counts in: those on show, or under numbers the data's own.
   * @returns {Classes | null}
   */
  classes() {
    const chosen = this.#chosen.latest;
    if (this.#bringsClasses(this.colour) && chosen?.colour !== this.colour) return null;
    return (
      [this.#bringsClasses(this.colour) ? this.column() : null, this.own()].find(hasClasses) ?? null
    );
  }

  /** The groups that the user has named. */
  namedGroups() {
    const column = this.#named.latest?.column ?? null;
    return hasClasses(column) ? column : null;
  }

  /** The data's own colours, whatever the map is coloured by. */
  ofData = derived(
    () => [this.#data, themeColours()],
    () => paintOf(this.own(), this.#data),
  );

  paint = derived(
    () => [this.ofData(), this.column()],
    () => (this.column() === this.own() ? this.ofData() : paintOf(this.column(), this.#data)),
  );

  /** The colours for what spans many frames: those on show, unless they change with each. */
  steadyPaint() {
    const onShow = this.#chosen.latest?.colour ?? "";
    return FRAME_COLOURS.includes(onShow) ? this.ofData() : this.paint();
  }

  /** The points that are in both the selection and the isolated class, ascending; null for none. */
  picked() {
    return this.#inFocus()?.length ? this.#inFocus() : null;
  }

  #inFocus = derived(
    () => [
      this.#data?.points,
      this.#player.focus.selection,
      this.#isolation(),
      this.#player.focus.isolated,
    ],
    () => {
      const [points, labels] = [this.#data?.points ?? 0, this.#isolation()];
      const { selection, isolated } = this.#player.focus;
      if (!selection && !labels) return null;
      const among = selection?.filter((i) => i < points) ?? [...Array(points).keys()];
      return labels ? among.filter((i) => labels[i] === isolated) : among;
    },
  );

  /** 1 for each point outside the search's matches or else the picked; null when none is faded. */
  faded = derived(
    () => [this.#data, this.#inFocus(), this.#player.focus.matches, this.#player.focus.against],
    () => {
      const { matches, against } = this.#player.focus;
      const picked = this.picked();
      const groups = matches ? [matches] : picked && [picked, against ?? []];
      if (!this.#data || !groups) return null;
      const faded = new Uint8Array(this.#data.points).fill(1);
      for (const group of groups) for (const index of group) faded[index] = 0;
      return faded;
    },
  );

  /** Each point's class, while one of them is isolated. */
  #isolation() {
    const [{ isolated }, column] = [this.#player.focus, this.classes()];
    return isolated !== null && column && isolated < column.classes.length ? column.labels : null;
  }

  /**
   * Whether a colour has classes, and they are not the data's own.
   * @param {string} colour
   */
  #bringsClasses(colour) {
    const kind = this.#data?.annotations.find((one) => one.colour === colour)?.kind;
    return kind ? kind !== "numbers" : colour === "clusters" || colour === "names";
  }
}
