/** What the page asks of `app/features/uploads/routes.py`. */

/** @import { Task } from "../../lib/task-runner.js" */
/** @import { Preview } from "./preview.js" */

import { BUSY, fetchJson, RequestError, request, requestError, retry } from "../../lib/requests.js";
import { say } from "../../lib/translation.js";
import { routeUrl } from "../../lib/urls.js";

/**
 * @typedef {{ roles?: Record<string, string> } & Record<string, unknown>} Choices how to read a file
 *
 * @typedef {object} Upload
 * @property {string} id
 * @property {string} name
 * @property {string} sent
 * @property {number} bytes
 * @property {{ dataset: string, choices: Choices, points: number }[]} versions the latest last
 */

export const MEGABYTE = 1e6;

/** @returns {Promise<{ uploads: Upload[], room: number, maxBytes: number }>} */
export function listUploads() {
  return fetchJson("/uploads");
}

/** @param {Upload} upload */
export function deleteUpload({ id }) {
  return request(routeUrl(`/uploads/${id}`), { method: "DELETE" });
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
 * @returns {Promise<Preview>}
 */
export function previewUpload(upload, choices, task) {
  return postChoices(upload, "preview", choices, task);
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
 * @returns {Promise<Answer>}
 */
async function postChoices({ id, name }, route, choices, { signal, report }) {
  const options = { method: "POST", body: JSON.stringify(choices), signal };
  report(say("Reading {name}", { name }));
  const send = () => request(routeUrl(`/uploads/${id}/${route}`), options);
  const response = await retry(send, (reason) => {
    if (reason.status !== BUSY) throw reason;
    report(reason.message);
  });
  return response.json();
}
