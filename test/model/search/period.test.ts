import { expect, test } from "vitest";
import { namedPeriod } from "../../../lib/model/search/period.js";
import { NOW } from "./segments.js";

test.each([
  ["the outage of 2031-03-05", "2031-03-05", "2031-03-06"],
  ["2030-12 notes", "2030-12-01", "2031-01-01"],
  ["on 5th of March, 2029", "2029-03-05", "2029-03-06"],
  ["on Mar 5, 2029", "2029-03-05", "2029-03-06"],
  ["what may have changed in April 2030", "2030-04-01", "2030-05-01"],
  ["in May", "2031-05-01", "2031-06-01"],
  ["in October", "2030-10-01", "2030-11-01"],
  ["in 2029", "2029-01-01", "2030-01-01"],
  ["today", "2031-06-18", "2031-06-19"],
  ["yesterday", "2031-06-17", "2031-06-18"],
  ["3 days ago", "2031-06-15", "2031-06-16"],
  ["last week", "2031-06-09", "2031-06-16"],
  ["this month", "2031-06-01", "2031-07-01"],
])("%s is from %s until %s", (query, from, to) => {
  expect(namedPeriod(query, NOW)).toEqual({ from: Date.parse(from), to: Date.parse(to) });
});

test.each(["it may fail", "port 2049", "in markdown", "decide 5 things", "2031-13-01", "2031-02-30", "45 May"])(
  "%s names no period",
  (query) => {
    expect(namedPeriod(query, NOW)).toBeNull();
  },
);
