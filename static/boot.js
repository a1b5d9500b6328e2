// Starts the WebAssembly module that is embedded in the page, and lets it start workers that run the same module.
// `wasm_bindgen` comes from the glue script, which is packed like the module.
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

  /**
   * The content of an element written by `packed_element` in src/cli/viewer.rs: gzip, in base 91.
   * @param {string} id
   * @param {string} type
   * @returns {Response}
   */
  function unpack(id, type) {
    const { textContent: text, dataset } = document.getElementById(id);
    /** @type {(code: number) => number} */
    const digit = (code) => code - (code > 60 ? 36 : 35);
    const gzipped = new Uint8Array(Number(dataset.bytes));
    for (let from = 0, to = 0, bits = 0, count = 0; to < gzipped.length; to++, bits >>= 8, count -= 8) {
      if (count < 8) {
        bits |= (digit(text.charCodeAt(from++)) + 91 * digit(text.charCodeAt(from++))) << count;
        count += 13;
      }
      gzipped[to] = bits;
    }
    const bytes = new Response(gzipped).body.pipeThrough(new DecompressionStream("gzip"));
    return new Response(bytes, { headers: { "Content-Type": type } });
  }

  /** @returns {Promise<void>} */
  async function start() {
    const [module, glue] = await Promise.all([
      WebAssembly.compileStreaming(unpack("hotcov-wasm", "application/wasm")),
      unpack("hotcov-glue", "text/javascript").text(),
    ]);
    // This runs the glue, which the page's policy admits by its hash.
    document.head.append(Object.assign(document.createElement("script"), { text: glue }));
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
