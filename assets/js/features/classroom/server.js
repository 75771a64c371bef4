/** What the page asks of `app/features/classroom/routes.py`. */

/** @import { Question } from "../rooms/question-form.js" */

import { fetchJson, request } from "../../lib/requests.js";
import { stored } from "../../lib/storage.js";
import { routeUrl, siteUrl } from "../../lib/urls.js";

/**
 * @typedef {object} Words what a view's owner types
 * @property {string} title
 * @property {string} note
 * @property {Question | null} question
 *
 * @typedef {Words & { link: string }} View its link starts at the site's root
 * @typedef {View & { id: string, pictureUrl: string | null, hasUpload: boolean }} ListedView
 *
 * @typedef {object} Listing
 * @property {ListedView[]} views
 * @property {boolean} isStored false if the server has never heard of this browser's list
 *
 * @typedef {object} Bundle views with their pictures, as a downloaded file holds them
 * @property {number} format
 * @property {(View & { picture?: string | null })[]} views
 * @property {Record<string, string>} [pictures] data URLs, by name
 *
 * @typedef {Listing & { count: number, removed: Bundle | null }} Loaded with the number of views in
 *   a file, or added from it, and those that they replaced
 *
 * @typedef {{ title: number, note: number, fileBytes: number }} Limits
 */

const ROUTE = "/demonstrations";
const FORMAT = 1;
export const CONFLICT = 409;
/** Servers under several prefixes of one site share its storage. */
export const SPARE_KEY = `tsne-playground.class${siteUrl("/")}${FORMAT}`;

/** The list without its pictures, in case the server or the cookie should be lost. */
const spare = stored("localStorage", SPARE_KEY);

/**
 * Keep a spare copy of a listing. Other tabs learn of a change by that copy's `storage` event.
 * @template {Listing} Answer
 * @param {Answer} listing
 */
function kept(listing) {
  const views = listing.views.map((view) => ({
    ...view,
    pictureUrl: undefined,
    hasUpload: undefined,
  }));
  if (listing.isStored) spare.write(JSON.stringify(views));
  return listing;
}

/** @returns {Bundle} the list as this browser last saw it */
export function spareCopy() {
  return { format: FORMAT, views: JSON.parse(spare.read() ?? "[]") };
}

/**
 * @template {Listing} [Answer=Listing]
 * @param {string} path
 * @param {unknown} content
 * @param {Record<string, string | number>} [values]
 * @returns {Promise<Answer>}
 */
async function post(path, content, values) {
  const body = content instanceof Blob ? content : JSON.stringify(content);
  /** @type {Answer} */
  const answer = await fetchJson(ROUTE + path, values, { method: "POST", body });
  return kept(answer);
}

/** @returns {Promise<Listing>} */
export async function fetchList() {
  /** @type {Listing} */
  const listing = await fetchJson(ROUTE);
  return kept(listing);
}

/** @returns {Promise<Listing>} the teaching guide's list, in the page's language */
export function fetchReadyList() {
  return fetchJson(`${ROUTE}/ready`);
}

/** A new list would take the place of the spare copy, so a lost one comes back first. */
async function recoverLostList() {
  if (!(await fetchList()).isStored && spareCopy().views.length) await addBundle(spareCopy());
}

export async function copyReadyList() {
  await recoverLostList();
  return post("/ready", {});
}

/**
 * @param {View} view
 * @param {string | null} picture a data URL
 */
export async function addView(view, picture) {
  await recoverLostList();
  const pictures = picture ? { new: picture } : undefined;
  return addBundle({ format: FORMAT, views: [{ ...view, picture: picture && "new" }], pictures });
}

/**
 * @param {Bundle} bundle
 * @param {number} [place] the end, unless given
 */
export function addBundle(bundle, place) {
  return post("", bundle, place === undefined ? {} : { place });
}

/**
 * Only what differs from `before` is changed, so another tab's edits stay.
 * @param {ListedView} before
 * @param {Words} after
 */
export function editView({ id, title, note, question }, after) {
  return post(`/${id}/edit`, { before: { title, note, question }, after });
}

/**
 * @param {string} id
 * @param {string | null} before the view that is to follow it, or null for the end
 */
export function moveView(id, before) {
  return post(`/${id}/move`, { before });
}

/**
 * @param {string[]} ids
 * @returns {Promise<Listing & { removed: Bundle }>}
 */
export function removeViews(ids) {
  return post("/remove", ids);
}

/**
 * @param {File} file
 * @param {"check" | "add" | "replace"} mode
 * @returns {Promise<Loaded>}
 */
export function loadFile(file, mode) {
  return post("/file", file, { name: file.name, mode });
}

/** @param {"keep" | "omit" | "ask"} uploads what to do with views that link to an upload */
export async function fetchFile(uploads) {
  return (await request(routeUrl(`${ROUTE}/file`, { uploads }))).blob();
}

/** @param {object} homework as `Homework` in `app/features/classroom/homework.py` */
export async function fetchHomework(homework) {
  const options = { method: "POST", body: JSON.stringify(homework) };
  return (await request(routeUrl(`${ROUTE}/homework`), options)).blob();
}
