/** What the page asks of `app/features/uploads/routes.py`. */

/** @import { Task } from "../../lib/task-runner.js" */
/** @import { Preview } from "./preview.js" */
/** @import { Histogram } from "./columns.js" */

import { linkValue } from "../../lib/link.js";
import { BUSY, fetchJson, RequestError, request, requestError, retry } from "../../lib/requests.js";
import { say } from "../../lib/translation.js";
import { routeUrl } from "../../lib/urls.js";

/**
 * @typedef {{ roles?: Record<string, string> } & Record<string, unknown>} Choices how to read a file
 *
 * @typedef {object} Upload
 * @property {string} id
 * @property {string} name
 * @property {string | null} metadataName
 * @property {string} sent
 * @property {number} bytes
 * @property {{ dataset: string, choices: Choices, points: number }[]} versions the latest last
 *
 * @typedef {{ count: number, first: string[] }} Names
 *
 * @typedef {object} ColumnNames
 * @property {string} name the file's
 * @property {Names | null} features null for a table of distances
 * @property {Names} annotations
 * @property {Names} [ignored] only the owner gets these
 */

export const MEGABYTE = 1e6;

/** @returns {Promise<{ uploads: Upload[], room: number, maxBytes: number }>} */
export function listUploads() {
  return fetchJson("/uploads");
}

/**
 * The link's dataset, if it is an upload.
 * @param {string} [link]
 */
export function uploadIn(link = "") {
  const dataset = linkValue(link, "dataset");
  return dataset?.startsWith("upload-") ? dataset : null;
}

/**
 * The upload and version behind a dataset, if this browser sent it.
 * @param {string} dataset
 */
export async function findOwn(dataset) {
  for (const upload of (await listUploads()).uploads) {
    const version = upload.versions.find((known) => known.dataset === dataset);
    if (version) return { upload, version };
  }
  return null;
}

/**
 * @param {string} dataset
 * @param {AbortSignal} signal
 * @returns {Promise<ColumnNames>}
 */
export function columnsOf(dataset, signal) {
  return retry(() => fetchJson("/uploads/columns", { dataset }, { signal }));
}

/**
 * False too while the server is out of reach.
 * @param {string} dataset
 * @returns {Promise<boolean>}
 */
export function isGone(dataset) {
  return fetchJson("/uploads/gone", { dataset }).catch(() => false);
}

/**
 * Sentences on how a link's map has changed since it was made.
 * @param {string} dataset
 * @returns {Promise<string[]>}
 */
export function differencesOf(dataset) {
  return fetchJson("/uploads/differences", { dataset }).catch(() => []);
}

/**
 * Where the owner downloads the files as they were sent.
 * @param {Upload} upload
 */
export function filesOf({ id, name, metadataName }) {
  const file = { name, href: routeUrl(`/uploads/${id}/original`) };
  const href = routeUrl(`/uploads/${id}/metadata`);
  return metadataName ? [file, { name: metadataName, href }] : [file];
}

/** @type {Set<string>} the ids whose deletion this page is waiting for */
const deleting = new Set();

/** @param {Upload} upload */
export function deleteUpload({ id }) {
  deleting.add(id);
  return request(routeUrl(`/uploads/${id}`), { method: "DELETE" }).finally(() =>
    deleting.delete(id),
  );
}

/** @param {string} dataset */
export function isBeingDeleted(dataset) {
  return [...deleting].some((id) => dataset.includes(id));
}

/**
 * Upload a file. One that is too large or cannot be opened fails before any of it is sent.
 * @param {File} file
 * @param {File | undefined} metadata
 * @param {Task} task
 * @returns {Promise<Upload>}
 */
export async function sendFiles(file, metadata, { signal, report }) {
  const { room, maxBytes } = await listUploads();
  const bytes = file.size + (metadata?.size ?? 0);
  if (bytes > maxBytes) {
    const most = maxBytes / MEGABYTE;
    throw new RequestError(
      say("An upload may hold at most {most} MB. Keep fewer rows or columns.", { most }),
    );
  }
  if (bytes > room) {
    throw new RequestError(
      say(
        "The server has no room for this file ({room} MB free). Delete an upload of yours, or ask whoever runs the server for more room.",
        { room: Math.floor(room / MEGABYTE) },
      ),
    );
  }
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => {
      throw new RequestError(
        say("“{name}” cannot be opened. Choose a file, not a folder.", { name: file.name }),
      );
    });
  signal.throwIfAborted();

  const form = new FormData();
  form.append("file", file);
  if (metadata) form.append("metadata", metadata);
  // Unlike fetch, this tells how much has been sent.
  const sending = new XMLHttpRequest();
  sending.open("POST", routeUrl("/uploads"));
  sending.responseType = "json";
  sending.upload.onprogress = ({ loaded, total }) =>
    report(say("Sending {name}", { name: file.name }), loaded / total);
  signal.addEventListener("abort", () => sending.abort());
  sending.send(form);
  await new Promise((resolve) => sending.addEventListener("loadend", resolve));
  if (sending.status !== 200) throw requestError(sending.status, sending.response);
  return sending.response;
}

/**
 * @param {Upload} upload
 * @param {Choices} choices
 * @param {Task} task
 * @param {string | null} [scaling] for the shares of the variance, if not the table's default
 * @returns {Promise<Preview>}
 */
export function previewUpload(upload, choices, task, scaling) {
  return postChoices(upload, "preview", choices, task, scaling ? { scaling } : {});
}

/**
 * @param {Upload} upload
 * @param {Choices} choices
 * @param {number[]} places
 * @returns {Promise<Record<number, Histogram>>}
 */
export function fetchHistograms({ id }, choices, places) {
  const options = { method: "POST", body: JSON.stringify(choices) };
  return fetchJson(`/uploads/${id}/histograms`, { places: places.join() }, options);
}

/**
 * Fix one way of reading a file, and give the dataset name that a link can use.
 * @param {Upload} upload
 * @param {Choices} choices
 * @param {Task} task
 * @returns {Promise<string>}
 */
export async function addVersion(upload, choices, task) {
  /** @type {{ dataset: string }} */
  const version = await postChoices(upload, "versions", choices, task);
  return version.dataset;
}

/**
 * Post choices to one of an upload's routes, again and again while the server is busy.
 * @template Answer
 * @param {Upload} upload
 * @param {string} route
 * @param {Choices} choices
 * @param {Task} task
 * @param {Record<string, string>} [values]
 * @returns {Promise<Answer>}
 */
async function postChoices({ id, name }, route, choices, { signal, report }, values) {
  const options = { method: "POST", body: JSON.stringify(choices), signal };
  report(say("Reading {name}", { name }));
  const send = () => request(routeUrl(`/uploads/${id}/${route}`, values), options);
  const response = await retry(send, (reason) => {
    if (reason.status !== BUSY) throw reason;
    report(reason.message);
  });
  return response.json();
}
