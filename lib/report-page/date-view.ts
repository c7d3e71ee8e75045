import type { ReportData } from "../model/report/data.js";
import { dayNamed, dayOf, daysBack, dayText, endOf } from "./days.js";
import { element } from "./dom.js";

export interface DateView {
  root: HTMLElement;
  /** Shows the day of `until`, or the latest, without calling `onChange`. */
  show(until?: number): void;
}

/** A year that is still being typed reads as 0002, 0020 or 0202. */
const EARLIEST_TYPED = "1000-01-01";

/**
 * A slider over the days of the store, and a field for any day. `onChange` gets the end of the chosen day, or nothing
 * for the last or a later one, which is the store as the report found it.
 */
export function dateView({ entries, generated }: ReportData, onChange: (until?: number) => void): DateView {
  const last = dayOf(generated);
  const stops = daysBack(last, dayOf(entries[0]?.created ?? generated));
  // The slider counts down from `last`, one for each stop.
  const range = { min: String(last - stops.length + 1), max: String(last) };
  const slider = element("input", { type: "range", ...range, "aria-label": "Day shown" });
  const field = element("input", { type: "date", min: EARLIEST_TYPED, max: dayText(last) });
  const latest = element("button", { type: "button" }, "Latest");
  const root = element("div", { class: "date" }, element("label", {}, "As of", field), slider, latest);
  let shown = last;

  const setSlider = (day: number): void => {
    shown = Math.min(day, last);
    slider.value = String(last - stops.findLastIndex((stop) => stop >= shown));
    slider.setAttribute("aria-valuetext", shown === last ? `${dayText(shown)}, the latest` : dayText(shown));
    root.classList.toggle("past", shown < last);
  };
  const setBoth = (day: number): void => {
    setSlider(day);
    field.value = dayText(shown);
  };
  const announce = (): void => onChange(shown < last ? endOf(shown) : undefined);

  slider.addEventListener("input", () => {
    setBoth(stops[last - slider.valueAsNumber]);
    announce();
  });
  latest.addEventListener("click", () => {
    setBoth(last);
    announce();
  });
  // Setting the field while it is typed in would lose the digits so far, so it is put right only when it is left.
  field.addEventListener("input", () => {
    if (field.value < EARLIEST_TYPED) return;
    setSlider(dayNamed(field.value));
    announce();
  });
  field.addEventListener("blur", () => setBoth(shown));

  setBoth(last);
  return {
    root,
    show(until) {
      const day = until === undefined ? last : dayOf(until);
      if (day !== shown) setBoth(day);
    },
  };
}
