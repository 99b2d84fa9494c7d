// Small charts over a replay's timeline, one for each series.

const kColorLines = ["Red", "Green", "Blue"];

/** @typedef {{ frames: number, ends: number[], firstFrame: number, seek: (frame: number) => void }} Timeline */
/** @typedef {{ element: HTMLElement, showFrame: (frame: number) => void }} Chart */

/**
 * @param {Timeline} timeline
 * @param {number} frame
 */
function percentAlong(timeline, frame) {
  return (100 * (frame - 1)) / Math.max(timeline.frames - 1, 1);
}

/**
 * The mark of the first differing frame, if there is one.
 * @param {Timeline} timeline
 */
function firstFrameMarks(timeline) {
  if (!timeline.firstFrame) return [];
  const mark = element("i", "first");
  mark.style.left = `${percentAlong(timeline, timeline.firstFrame)}%`;
  mark.title = `First difference: frame ${timeline.firstFrame}`;
  return [mark];
}

/**
 * @param {Line | undefined} line
 * @param {number} frame
 * @param {number} last The last frame of its side.
 */
function valueAt(line, frame, last) {
  const value = frame > last ? NaN : (line?.values[line.frames.findLastIndex((at) => at <= frame + 1e-6)] ?? NaN);
  return Number.isNaN(value) ? "–" : shortNumber(value);
}

/**
 * A titled area with a playhead, where a click or a drag seeks.
 * @param {Timeline} timeline
 * @param {string} title
 * @param {Element[]} content
 * @param {(frame: number) => (Node | string)[]} reading
 * @returns {Chart}
 */
function chartFrame(timeline, title, content, reading) {
  const playhead = element("i", "playhead");
  const area = element("div", "area", ...content, ...firstFrameMarks(timeline), playhead);
  const seek = (/** @type {PointerEvent} */ event) => {
    const box = area.getBoundingClientRect();
    if (event.buttons & 1) timeline.seek(1 + ((event.clientX - box.left) / box.width) * (timeline.frames - 1));
  };
  area.addEventListener("pointerdown", seek);
  area.addEventListener("pointermove", seek);
  const values = element("span", "values");
  return {
    element: element("figure", "chart", element("figcaption", "", element("span", "", title), values), area),
    showFrame(frame) {
      playhead.style.left = `${percentAlong(timeline, frame)}%`;
      values.replaceChildren(...reading(frame));
    },
  };
}

/**
 * @param {number} index
 * @param {number} count
 */
function sideClass(index, count) {
  return index + 1 < count ? "before" : "after";
}

/**
 * @param {Timeline} timeline
 * @param {string} name
 * @param {(Line | undefined)[]} lines One for each side.
 */
function lineChart(timeline, name, lines) {
  const known = lines.flatMap((line) => line?.values ?? []).filter(Number.isFinite);
  const [low, high] = [Math.min(0, ...known), Math.max(0, ...known)];
  const svg = svgElement("svg", { viewBox: "0 -4 100 108", preserveAspectRatio: "none" });
  lines.forEach((line, side) => {
    const steps = line?.values.map((value, i) => {
      if (Number.isNaN(value)) return "";
      const point = `${percentAlong(timeline, line.frames[i])} ${100 - (100 * (value - low)) / (high - low || 1)}`;
      return Number.isFinite(line.values[i - 1]) ? `L${point}` : `M${point}h0`;
    });
    if (steps) svg.append(svgElement("path", { class: sideClass(side, lines.length), d: steps.join("") }));
  });
  const scale = [element("small", "high", shortNumber(high)), element("small", "low", shortNumber(low))];
  return chartFrame(timeline, name, [svg, ...scale], (frame) =>
    lines.map((line, side) =>
      element("span", sideClass(side, lines.length), valueAt(line, frame, timeline.ends[side]))));
}

/**
 * A band of the mean colour for each side.
 * @param {Timeline} timeline
 * @param {Line[][]} sides
 */
function colorChart(timeline, sides) {
  const bands = sides.map((lines, side) => {
    const band = element("div", `band ${sideClass(side, sides.length)}`);
    const [red, green, blue] = kColorLines.map((name) => lines.find((line) => line.name === name));
    if (!red || !green || !blue) return band;
    const stops = red.frames.map((frame, i) => {
      const bytes = [red, green, blue].map((line) => Math.round(255 * line.values[i]));
      return `${bytes.some(Number.isNaN) ? "transparent" : `rgb(${bytes})`} ${percentAlong(timeline, frame)}%`;
    });
    band.style.backgroundImage = `linear-gradient(90deg, ${stops}, transparent 0)`;
    return band;
  });
  return chartFrame(timeline, "Mean colour", bands, () => []);
}

/**
 * @param {PageReplay} replay
 * @param {Timeline} timeline
 */
async function readCharts(replay, timeline) {
  const sides = await Promise.all(replay.sides.map(({ series }) => (series ? readLines(series, replay.fps) : [])));
  return [...new Set(sides.flat().map((line) => line.name))].flatMap((name) => [
    ...(name === kColorLines[0] ? [colorChart(timeline, sides)] : []),
    lineChart(timeline, name, sides.map((lines) => lines.find((line) => line.name === name))),
  ]);
}
