import { afterEach, expect, test, vi } from "vitest";
import { ago, iso, parseInstant, parseSpan, parseStoredInstant } from "../../lib/model/time/time.js";

afterEach(() => vi.unstubAllEnvs());

test.each([
  ["2031-09-15T10:00+05:30", "2031-09-15T04:30:00.000Z"],
  ["2031-09-15 10:00:01.5 -0800", "2031-09-15T18:00:01.500Z"],
  ["Mon, 15 Sep 2031 10:00:00 GMT", "2031-09-15T10:00:00.000Z"],
  ["September 15th, 2031 12:05 am", "2031-09-15T00:05:00.000Z"],
  ["2031/9/15", "2031-09-15T00:00:00.000Z"],
  ["15.09.2031", "2031-09-15T00:00:00.000Z"],
  ["1000000000", "2001-09-09T01:46:40.000Z"],
])("%s in a file is %s in any zone", (text, instant) => {
  vi.stubEnv("TZ", "Asia/Tokyo");
  expect(iso(parseStoredInstant(text))).toBe(instant);
});

test("a bare date is an edge of the local day, even a day of 23 hours", () => {
  vi.stubEnv("TZ", "Europe/Berlin");
  expect(iso(parseInstant("2031-03-30", "start"))).toBe("2031-03-29T23:00:00.000Z");
  expect(iso(parseInstant("30 Mar 2031", "end"))).toBe("2031-03-30T21:59:59.999Z");
});

test.each([
  ["2031-02-30", "not a day of the calendar"],
  ["2031-09-15x", "not a date"],
  ["03/04/2031", "ambiguous"],
  ["2031-09-15T25:00", "not a time of day"],
])("%s is a usage error", (text, cause) => {
  expect(() => parseInstant(text, "end")).toThrow(
    expect.objectContaining({ code: "usage", message: expect.stringContaining(cause) }),
  );
});

test("spans", () => {
  const hours = ["90m", "12h", "7 days", "2w", "3mo", "1y"].map((span) => Number(parseSpan(span)) / 3_600_000);
  expect(hours).toEqual([1.5, 12, 168, 336, 2160, 8760]);
  expect(["7", "-1d", "3M", "7dd", "main"].map(parseSpan)).toEqual([null, null, null, null, null]);
});

test.each([
  [-3, "today"],
  [0.2, "today"],
  [1, "yesterday"],
  [6.97, "7 days ago"],
  [7.97, "8 days ago"],
  [92, "3 months ago"],
  [1100, "3 years ago"],
])("%d days is %s", (days, text) => expect(ago(0, days * 86_400_000)).toBe(text));
