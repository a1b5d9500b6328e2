// Starts the WebAssembly module that is embedded in the page, and lets it start workers that run the same module.
// `wasm_bindgen` comes from the glue script before this one.
(() => {
  "use strict";

  // Instantiation is synchronous, so Rust's handler is in place before the second message is delivered.
  const WORKER_START = `
    addEventListener("message", (event) => {
      event.stopImmediatePropagation();
      wasm_bindgen.initSync({ module: event.data });
    }, { once: true });`;

  // Share needs the page as it was before anything was mounted, and without the data of a bundle.
  const data = document.getElementById("hotcov-data");
  data?.remove();
  const pristine = document.documentElement.cloneNode(true);

  /** @returns {Promise<WebAssembly.Module>} */
  function compile() {
    const text = atob(document.getElementById("hotcov-wasm").textContent);
    const gzipped = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) gzipped[i] = text.charCodeAt(i);
    const bytes = new Response(gzipped).body.pipeThrough(new DecompressionStream("gzip"));
    return WebAssembly.compileStreaming(new Response(bytes, { headers: { "Content-Type": "application/wasm" } }));
  }

  /** @returns {Promise<void>} */
  async function start() {
    const module = await compile();
    const glue = document.getElementById("hotcov-glue").textContent;
    const workerUrl = URL.createObjectURL(new Blob([glue, WORKER_START], { type: "text/javascript" }));
    window.hotcov = {
      /** @returns {Worker} */
      spawnWorker() {
        const worker = new Worker(workerUrl);
        worker.postMessage(module);
        return worker;
      },
      /** @returns {string} */
      template: () => `<!doctype html>\n${pristine.outerHTML}\n`,
      /** @returns {Element | null} */
      embeddedData: () => data,
      /** @returns {boolean} */
      mayFetch: () => pristine.querySelector("meta[http-equiv]").content.includes("; connect-"),
    };
    await wasm_bindgen({ module_or_path: module });
  }

  /** @param {unknown} error */
  function showFailure(error) {
    console.error(error);
    const message = document.createElement("p");
    message.setAttribute("role", "alert");
    message.style.margin = "2rem";
    message.textContent =
      "hotcov could not start. It needs a current browser with WebAssembly turned on, " +
      `and an unaltered copy of this file. The browser reported: ${error}`;
    document.getElementById("app").replaceChildren(message);
    document.body.dataset.state = "error";
  }

  start().catch(showFailure);
})();
