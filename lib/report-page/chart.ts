import uPlot from "uplot";
import { dateText } from "./days.js";
import { element } from "./dom.js";

export interface Plot {
  /** Oldest first. */
  points: readonly { at: number; value: number }[];
  /** Where the time axis ends. */
  until: number;
  /** Since when a reading is missing, if one is. A dashed line runs from there. */
  lateSince: number | null;
}

const HALF_A_DAY = 43_200_000;
const FONT = "12px system-ui, sans-serif";
/** Past these, uPlot has no step for the ticks of an axis. */
const [LARGEST, SMALLEST] = [1e15, 1e-9];

/** Draws a line chart while it is in the document, in the page's colours and at its own width. */
class LineChart extends HTMLElement {
  plot: Plot = { points: [], until: 0, lateSince: null };
  #chart: uPlot | undefined;
  readonly #scheme = matchMedia("(prefers-color-scheme: dark)");
  readonly #sizes = new ResizeObserver(() => this.#draw());
  readonly #draw = (): void => {
    this.#chart?.destroy();
    this.#chart = drawn(this, this.plot);
  };

  connectedCallback(): void {
    this.#sizes.observe(this);
    this.#scheme.addEventListener("change", this.#draw);
  }

  disconnectedCallback(): void {
    this.#sizes.disconnect();
    this.#scheme.removeEventListener("change", this.#draw);
    this.#chart?.destroy();
    this.#chart = undefined;
  }
}
customElements.define("line-chart", LineChart);

export function chart(label: string, plot: Plot): HTMLElement {
  const made = Object.assign(new LineChart(), { plot });
  return element("div", { role: "img", "aria-label": label }, made);
}

function drawn(host: HTMLElement, { points, until, lateSince }: Plot): uPlot {
  const style = getComputedStyle(host);
  const [line, late, text, rule] = ["--accent", "--warning", "--quiet", "--rule"].map((name) =>
    style.getPropertyValue(name),
  );
  const peak = points.reduce((most, { value }) => Math.max(most, Math.abs(value)), 0);
  const unit = peak > LARGEST || (peak > 0 && peak < SMALLEST) ? peak : 1;
  const values = points.map(({ value }) => value / unit);
  const gap = lateSince === null ? [] : [lateSince, until];
  const data: uPlot.AlignedData = [
    [...points.map(({ at }) => at), ...gap],
    [...values, ...gap.map(() => null)],
    [...values.map(() => null), ...gap.map(() => values[values.length - 1])],
  ];
  const axis = { stroke: text, font: FONT, grid: { stroke: rule, width: 1 }, ticks: { show: false } };
  const [from, to] = [points[0].at, Math.max(until, points[points.length - 1].at)];
  const tick = (value: number): string => {
    const number = Number((value * unit).toPrecision(12));
    return unit === 1 ? String(number) : number.toExponential(2);
  };
  const options: uPlot.Options = {
    width: host.clientWidth,
    height: host.clientHeight,
    ms: 1,
    padding: [10, 36, 0, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: { x: { range: [Math.min(from, to - HALF_A_DAY), to] } },
    series: [
      {},
      { stroke: line, width: 2, points: { size: 6, fill: line } },
      { stroke: late, width: 2, dash: [4, 4], points: { show: false } },
    ],
    axes: [
      { ...axis, grid: { show: false }, size: 28, space: 90, values: (_, times) => dates(times) },
      {
        ...axis,
        values: (_, ticks) => ticks.map(tick),
        size: (_, labels) => 16 + 7 * Math.max(2, ...(labels ?? []).map(({ length }) => length)),
      },
    ],
  };
  return new uPlot(options, data, host);
}

/** A day is named once, however many ticks fall in it. */
function dates(times: readonly number[]): string[] {
  return times.map(dateText).map((date, i, all) => (date === all[i - 1] ? "" : date));
}
