// usage: node trace.js OUTPUT CATEGORIES
const { chromium } = require("playwright-core");
(async () => {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args: ["--disable-background-networking"] });
  const page = await browser.newPage();
  await page.goto(`file://${__dirname}/index.html`);
  await browser.startTracing(page, { path: process.argv[2], categories: process.argv[3]?.split(",") });
  await page.evaluate("new Promise(done => setTimeout(() => done(main()), 30))");
  await browser.stopTracing();
  await browser.close();
})();
