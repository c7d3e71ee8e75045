import { launch } from "puppeteer-core";
import { onPath } from "./browser.js";

/** The browser's program; undefined where there is none. */
export const FIREFOX = process.env.LERIM_FIREFOX || onPath("firefox-esr");
export const NO_FIREFOX = "firefox-esr is not on PATH, and LERIM_FIREFOX does not name a Firefox.";

/** Puppeteer's profile turns off updates and telemetry. With no proxy and no names, the rest has nowhere to go. */
const NO_REQUESTS = {
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "dom.push.connection.enabled": false,
  "browser.region.network.url": "",
};

/** Firefox over WebDriver BiDi, in a sandbox's environment. */
export function launchFirefox({ env }) {
  if (!FIREFOX) throw new Error(NO_FIREFOX);
  return launch({ browser: "firefox", executablePath: FIREFOX, env, extraPrefsFirefox: NO_REQUESTS, timeout: 100_000 });
}
