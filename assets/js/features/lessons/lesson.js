/** A lesson: it goes to its anchor, keeps the reader's place and progress, and can be presented. */

/** @import { Widget } from "../../lib/widgets.js" */

import { setPageLink, without } from "../../lib/link.js";
import { site } from "../../lib/site.js";
import { onApproach } from "./figure-controls.js";
import { keepSiteValues } from "./links.js";
import { readingRecord } from "./progress.js";
import { textShown } from "./prose.js";
import { setUpQuiz } from "./quiz.js";
import { Slides } from "./slides.js";
import { FIGURE_NAMES, openFigure } from "./steps.js";

/** A line across the window, a third of the way down, on which the reader is taken to be. */
const READING_LINE = "-33% 0px -67% 0px";

/** @type {Widget<{ slug: string }>} */
export async function lesson(element, { slug }, signal) {
  const screens = [...element.querySelectorAll(".screen")];
  const see = readingRecord(
    slug,
    screens.slice(1, -1).map(({ id }) => id),
  );
  const anchored = () => screens.findIndex(({ id }) => `#${id}` === location.hash);
  const slides = new Slides(element, slug, screens, (index) => see(screens[index].id), signal);
  slides.follow(Math.max(0, anchored()));
  openFigure(slides.screen, location.search);
  // They are of this screen only, and the address is about to follow the reader to others.
  setPageLink(without(location.search, FIGURE_NAMES));
  document.title = `${element.querySelector("h1")?.textContent} · t-SNE Playground`;
  setUpQuiz(element, slug, signal);
  addEventListener("hashchange", () => site.present && slides.show(Math.max(0, anchored())), {
    signal,
  });
  keepSiteValues(element);

  if (anchored() > 0) slides.holdInView(screens[anchored()]);
  await textShown();
  // Once the reader takes over, the address follows, so a reload or translation keeps the place.
  let hasScrolled = false;
  for (const type of ["wheel", "pointerdown", "keydown", "hashchange"]) {
    const notice = () => {
      hasScrolled = type !== "hashchange";
    };
    addEventListener(type, notice, { signal, passive: true });
  }
  for (const [index, screen] of screens.entries()) {
    screen.addEventListener("pointerdown", () => slides.follow(index));
    onApproach(screen, "-10% 0px", signal, (isSeen) => isSeen && see(screen.id));
  }
  const observer = new IntersectionObserver(
    (entries) => {
      const entered = entries.findLast(({ isIntersecting }) => isIntersecting);
      if (!entered || site.present) return;
      slides.follow(screens.indexOf(entered.target));
      if (hasScrolled) history.replaceState(null, "", `#${entered.target.id}`);
    },
    { rootMargin: READING_LINE },
  );
  for (const screen of screens) observer.observe(screen);
  signal.addEventListener("abort", () => observer.disconnect());
}
