// Numbers that are set with the mouse: the handles of a slider, and a row of stars.

const SCALE_NAMES = {
  slider: /slider/i,
  rating: /(^|[\s_-])(rate|rating|stars?)($|[\s_-])/i,
  lit: /(^|[\s_-])(full|solid|active|checked|on)($|\s)/i,
};
const SHORTEST_TRACK_PX = 60;

/** A slider's numbers from the lowest up. One that tells them only in a tooltip has none. */
function sliderValues({ box, handles }) {
  const own = handles.map((handle) => handle.getAttribute("aria-valuenow")).filter(Boolean);
  const stated = lineage(box, 4).find((at) => at.hasAttribute("aria-valuetext"))?.ariaValueText;
  const stored = parentOf(box).querySelector("input[type=hidden]")?.value;
  const numbers = own.length ? own : ((stated ?? stored ?? "").match(/(?<!\d)-?\d+(\.\d+)?/g) ?? []);
  return numbers.length >= handles.length ? numbers.slice(0, handles.length).sort((a, b) => a - b) : [];
}

/** A field for each handle. A slider with a number box of its own is set through that box. */
function findSliders(view) {
  const isHandle = (at) =>
    at.matches("[role=slider], [tabindex]:not(input, button, a)") &&
    view.rect(at).width <= ICON_PX + 8 &&
    (roleOf(at) === "slider" || SCALE_NAMES.slider.test(classOf(at)));
  const trackOf = (handle) =>
    lineage(handle, 6).find((at) => view.shows(at) && view.rect(at).width >= SHORTEST_TRACK_PX);
  return [...Map.groupBy(view.elements.filter(isHandle), trackOf)].flatMap(([box, handles]) => {
    if (!box || handles.length > 2 || view.rect(box).height > BOX_HEIGHT_PX.oneLine) return [];
    const whole = lineage(box, 4).findLast((at) => SCALE_NAMES.slider.test(classOf(at))) ?? box;
    if (view.within(whole).some(isTyped) || !sliderValues({ box, handles }).length) return [];
    const ends = handles.map((anchor, end) => ({ family: "slider", box, handles, anchor, end }));
    if (ends.length === 2) [ends[0].rangeEnd, ends[1].rangeStart] = [ends[1], ends[0]];
    return ends;
  });
}

function ratingOf(view, box) {
  if (box.childElementCount < 3 || !SCALE_NAMES.rating.test(classOf(box))) return null;
  const stars = [...box.children].filter(
    (at) => view.shows(at) && isSmall(view.rect(at)) && !/[\p{L}\p{N}]/u.test(view.textOf(at)),
  );
  const works = (star) =>
    view.within(star).some((at) => view.style(at).cursor === "pointer" || listening.has(at));
  return stars.length >= 3 && stars.length <= 10 && stars.every(works)
    ? { family: "rating", box, stars }
    : null;
}

function scaleValues(field) {
  if (field.family === "slider") return sliderValues(field).slice(field.end, field.end + 1);
  const isLit = (star) =>
    [star, ...star.querySelectorAll("*")].some((at) => SCALE_NAMES.lit.test(classOf(at)));
  const count = Number(field.box.getAttribute("aria-valuenow") ?? field.stars.filter(isLit).length);
  return count ? [String(count)] : [];
}

function handleOf({ handles, end }) {
  return handles.toSorted((a, b) => rectOf(a).x - rectOf(b).x)[end];
}

/** Where a slider is in the window, and what it holds: `Track` in scale.py. */
function lookAtSlider(id) {
  const field = controlOf(id);
  const handle = handleOf(field);
  pointOf(handle);
  const { left, right } = rectOf(field.box);
  const places = field.handles.map((at) => rectOf(at).x).sort((a, b) => a - b);
  return {
    left,
    right,
    y: rectOf(handle).y,
    places,
    values: sliderValues(field).map(Number),
    end: field.end,
  };
}

/** One step by an arrow key, for a slider that has more steps than pixels. */
function nudgeSlider(id, up) {
  const handle = handleOf(controlOf(id));
  handle.focus({ preventScroll: true });
  beginAction(handle);
  for (const type of ["keydown", "keyup"])
    sendKey(handle, type, up ? "ArrowRight" : "ArrowLeft", up ? 39 : 37);
}

/** A point in a star's right half, since its left half may stand for half a star. */
function pointOfStar(id, count) {
  const star = controlOf(id).stars[count - 1];
  if (!star) return null;
  pointOf(star);
  const { left, width, y } = rectOf(star);
  return [left + width * 0.6, y];
}
