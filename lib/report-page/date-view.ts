import type { ReportData } from "../model/report/data.js";
import { dayNamed, dayOf, dayText, endOf } from "./days.js";
import { element } from "./dom.js";

/**
 * A slider and a date field over the days of the store. `onChange` gets the end of the chosen day, or nothing for the
 * last, which is the store as the report found it.
 */
export function dateView({ entries, generated }: ReportData, onChange: (until?: number) => void): HTMLElement {
  const last = dayOf(generated);
  // A mistyped year must not squeeze the real days into one pixel, so the slider starts no earlier than 1970.
  const first = Math.min(last, Math.max(0, dayOf(entries[0]?.created ?? generated)));
  const slider = element("input", { type: "range", min: String(first), max: String(last), "aria-label": "Day shown" });
  const field = element("input", { type: "date", min: dayText(first), max: dayText(last) });
  const latest = element("button", { type: "button" }, "Latest");
  const root = element("div", { class: "date" }, element("label", {}, "As of", field), slider, latest);

  const display = (day: number): void => {
    slider.value = String(day);
    slider.setAttribute("aria-valuetext", day === last ? `${dayText(day)}, the latest` : dayText(day));
    // Setting the field while it is typed in would move its caret.
    if (field.value !== dayText(day)) field.value = dayText(day);
    root.classList.toggle("past", day < last);
  };
  const choose = (day: number): void => {
    display(day);
    onChange(day < last ? endOf(day) : undefined);
  };
  slider.addEventListener("input", () => choose(slider.valueAsNumber));
  field.addEventListener("input", () => field.value && field.validity.valid && choose(dayNamed(field.value)));
  field.addEventListener("blur", () => display(slider.valueAsNumber));
  latest.addEventListener("click", () => choose(last));
  display(last);
  return root;
}
