/** What the page asks of `app/features/uploads/routes.py`. */

/** @import { Task } from "../../lib/task-runner.js" */
/** @import { Preview } from "./preview.js" */

import { address, BUSY, RequestError, refusal, request, retry } from "../../lib/requests.js";
import { say } from "../../lib/translation.js";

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

/** @returns {Promise<{ uploads: Upload[], room: number, mostBytes: number }>} */
export async function listUploads() {
  return (await request(address("/uploads"))).json();
}

/** @param {Upload} upload */
export function deleteUpload({ id }) {
  return request(address(`/uploads/${id}`), { method: "DELETE" });
}

/**
 * What cannot be taken is refused before a byte of it is sent.
 * @param {File} file
 * @param {File | undefined} metadata
 * @param {Task} task
 * @returns {Promise<Upload>}
 */
export async function sendFiles(file, metadata, { signal, report }) {
  const { room, mostBytes } = await listUploads();
  const bytes = file.size + (metadata?.size ?? 0);
  if (bytes > mostBytes) {
    const most = mostBytes / MEGABYTE;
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
  sending.open("POST", address("/uploads"));
  sending.responseType = "json";
  sending.upload.onprogress = ({ loaded, total }) =>
    report(say("Sending {name}", { name: file.name }), loaded / total);
  signal.addEventListener("abort", () => sending.abort());
  sending.send(form);
  await new Promise((resolve) => sending.addEventListener("loadend", resolve));
  if (sending.status !== 200) throw refusal(sending.status, sending.response);
  return sending.response;
}

/**
 * @param {Upload} upload
 * @param {Choices} choices
 * @param {Task} task
 * @returns {Promise<Preview>}
 */
export function previewUpload(upload, choices, task) {
  return whenFree(upload, "preview", choices, task);
}

/**
 * Fix one way of reading a file, and give the dataset name that a link can use.
 * @param {Upload} upload
 * @param {Choices} choices
 * @param {Task} task
 * @returns {Promise<string>}
 */
export async function addVersion(upload, choices, task) {
  return (await whenFree(upload, "versions", choices, task)).dataset;
}

/**
 * @param {Upload} upload
 * @param {string} route
 * @param {Choices} choices
 * @param {Task} task
 */
async function whenFree({ id, name }, route, choices, { signal, report }) {
  const options = { method: "POST", body: JSON.stringify(choices), signal };
  report(say("Reading {name}", { name }));
  const send = () => request(address(`/uploads/${id}/${route}`), options);
  const response = await retry(send, (reason) => {
    if (reason.status !== BUSY) throw reason;
    report(reason.message);
  });
  return response.json();
}
