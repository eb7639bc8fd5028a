/** The browser tests again, in Firefox. */
export {};
process.env.TEST_BROWSER = "firefox";
await import("./library.browser.test.js");
await import("./office.browser.test.js");
await import("./games.slow.js");
await import("./maze.browser.test.js");
