const NO_CONNECTION = "No connection to the scorer. Check the Wi-Fi, and that it is still running.";

export async function send(method, path, body, signal) {
  const isForm = body instanceof FormData;
  const headers = body && !isForm ? { "Content-Type": "application/json" } : {};
  const response = await fetch(path, { method, headers, signal, body: isForm ? body : JSON.stringify(body) })
    .catch(() => Promise.reject(new Error(NO_CONNECTION)));
  if (response.ok) return response;
  throw refusal(response.status, await response.json().catch(() => null));
}

export const request = async (...parts) => (await send(...parts)).json();

/** Only XMLHttpRequest tells how far an upload has come. */
export function upload(path, file, onprogress) {
  return new Promise((resolve, reject) => {
    const xhr = new XMLHttpRequest();
    xhr.open("POST", path);
    xhr.responseType = "json";
    xhr.upload.onprogress = (event) => onprogress(event.loaded / event.total);
    xhr.onload = () => (xhr.status === 200 ? resolve(xhr.response) : reject(refusal(xhr.status, xhr.response)));
    xhr.onerror = () => reject(new Error(NO_CONNECTION));
    xhr.send(formWith("files", file));
  });
}

export function formWith(field, file) {
  const form = new FormData();
  form.append(field, file);
  return form;
}

function refusal(status, answer) {
  return Object.assign(new Error(answer?.detail ?? `The scorer answered with error ${status}.`), { status });
}
