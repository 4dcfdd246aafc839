// The buttons and sliders under the table: the verbs, and whatever cannot be pointed at.

/** @import { Canvas } from "./canvas.js" */
/** @import { Draft, Input, Way } from "./draft.js" */
/** @import { Option, Parameter } from "./screen.js" */
import { make, makeButton, set } from "./canvas.js";
import { offerCut } from "./cutting.js";
import { openParameter, optionsOf } from "./draft.js";

const MOST_NUMBER_BUTTONS = 12;
const MOST_LISTED = 8; // options that get buttons although they can be pointed at

/**
 * @typedef {object} Desk What the controls need of the table.
 * @property {Canvas} canvas
 * @property {Draft} draft
 * @property {Set<string>} pointable The points that have something on the table that is still to be picked.
 * @property {Map<string, string>} slid Where each slider was left.
 * @property {(input: Input) => void} enter
 * @property {() => void} cancel
 */

/** @param {Desk} desk */
export function drawControls(desk) {
  const { canvas, draft } = desk;
  const isOnTable = (/** @type {Option} */ option) => option.points?.some((point) => desk.pointable.has(point));
  const open = draft.ways.filter((way) => openParameter(way) >= 0);
  const controls = draft.ways.map((way) => {
    const at = openParameter(way);
    if (at < 0) return drawWholeStep(desk, way);
    const [parameter, options] = [way.action.parameters[at], optionsOf(way, at)];
    if (parameter.isNumber) options.sort((one, other) => Number(one.text) - Number(other.text));
    const isAdding = draft.steps.length > 0 && way.action.step === "add";
    const isAsked =
      isAdding || (open.length === 1 && (draft.ways.length === 1 || !options.every(isOnTable) || !parameter.isListed));
    const isListed = way.given.has(at) || (isAsked && parameter.isListed && options.length <= MOST_LISTED);
    const listed = isListed ? options : options.filter((option) => !isOnTable(option));
    if (!listed.length && !isAsked) return drawVerb(desk, way);
    const isSlid = parameter.parts || (parameter.isNumber && listed.length > MOST_NUMBER_BUTTONS);
    const inputs = isSlid
      ? drawSlider(desk, way, at, options)
      : listed.map((option) => drawOption(desk, way, at, option));
    const words = drawQuestion(desk, way, at, listed.length === 0);
    return set(make("div", `question ${isSlid ? "sliding" : ""}`, words, ...inputs), {
      role: "group",
      "aria-label": way.action.verb,
    });
  });
  const questions = controls.filter((control) => !(control instanceof HTMLButtonElement));
  const buttons = controls.filter((control) => control instanceof HTMLButtonElement);
  if (draft.inputs.length)
    buttons.push(set(makeButton("button cancel", desk.cancel, canvas.words.cancel), { "data-id": "cancel" }));
  return [...questions, ...buttons];
}

/** The verb, and what is settled before that parameter. @param {Way} way @param {number} end */
function phraseOf(way, end) {
  const settled = way.action.parameters.flatMap((_, at) => (at < end || way.given.has(at) ? [optionsOf(way, at)] : []));
  return [way.action.verb, ...settled.filter((options) => options.length === 1).map(([option]) => option.text)].join(
    " ",
  );
}

/** @param {Desk} desk @param {Way} way @param {string} classes @param {string} text */
function actionButton(desk, { action }, classes, text) {
  const button = makeButton(`button ${classes}`, () => desk.enter({ action: action.id }), text);
  return set(button, { title: action.doc, "data-id": action.id });
}

/** @param {Desk} desk @param {Way} way */
function drawWholeStep(desk, way) {
  const { action } = way;
  const endsSubset = action.step !== "whole" && (desk.draft.steps.length > 0 || action.before);
  const phrase = phraseOf(way, Infinity) + (endsSubset ? ` (${desk.draft.items})` : "");
  const isNext = endsSubset && action.step === "begin" && !action.parameters.length;
  const isLeading = desk.draft.inputs.length > 0 || desk.draft.ways.length === 1;
  return actionButton(desk, way, isLeading ? "leading" : "", isNext ? desk.canvas.words.next : phrase);
}

/** @param {Desk} desk @param {Way} way */
function drawVerb(desk, way) {
  const isUnderWay = desk.draft.steps.length > 0;
  return actionButton(
    desk,
    way,
    isUnderWay ? "leading" : "",
    isUnderWay ? desk.canvas.words.next : `${phraseOf(way, 0)}…`,
  );
}

/** @param {Desk} desk @param {Way} way @param {number} at @param {boolean} isPointed */
function drawQuestion({ canvas: { words }, draft }, way, at, isPointed) {
  const { action } = way;
  const { name, isSecret } = action.parameters[at];
  const tally = action.most !== undefined && ` ${draft.items} / ${action.most}`;
  const notes = [isPointed && (action.step === "add" ? words.pointSome : words.point), isSecret && words.secret].filter(
    Boolean,
  );
  const isEcho = name.toLowerCase() === action.verb.toLowerCase();
  const blank = (isPointed || !isEcho) && make("span", isPointed ? "blank" : "", name, tally);
  const text = make(
    "span",
    "asking",
    make("b", "", phraseOf(way, at)),
    " ",
    blank,
    " ",
    make("i", "", notes.join(", ")),
  );
  return set(text, { title: action.doc });
}

/** @param {Desk} desk @param {Way} way @param {number} at @param {Option} option */
function drawOption(desk, { action }, at, option) {
  const press = () => desk.enter({ action: action.id, parameter: at, text: option.text });
  return set(makeButton("button option", press, desk.canvas.tag(option)), {
    "data-id": `${action.id} ${at} ${option.text}`,
  });
}

/**
 * It goes through the options, which need not be every number.
 * @param {Desk} desk @param {Way} way @param {number} at @param {Option[]} options
 */
function drawSlider(desk, way, at, options) {
  const { action } = way;
  const { words } = desk.canvas;
  const parameter = action.parameters[at];
  const id = `${action.id} ${at}`;
  const slider = set(make("input", "slider"), {
    type: "range",
    min: 0,
    max: options.length - 1,
    "aria-label": parameter.name,
    "data-id": id,
  });
  const chosen = () => options[slider.valueAsNumber].text;
  const confirm = makeButton("button leading", () => desk.enter({ action: action.id, parameter: at, text: chosen() }));
  const ribbon = desk.canvas.piles.get(parameter.parts ?? "")?.element;
  const moveBlade = ribbon && offerCut(ribbon, slideTo, () => confirm.click());

  /** @param {number} number */
  function slideTo(number) {
    const distances = options.map((option) => Math.abs(Number(option.text) - number));
    slide(distances.indexOf(Math.min(...distances)));
  }

  /** @param {number} index */
  function slide(index) {
    slider.valueAsNumber = index;
    desk.slid.set(id, chosen());
    set(slider, { "aria-valuetext": chosen() });
    confirm.textContent = `${phraseOf(way, at)} ${chosen()}`;
    moveBlade?.(Number(chosen()), confirm.textContent);
  }

  /** @param {string} sign @param {string} label @param {number} by */
  const nudge = (sign, label, by) =>
    set(
      makeButton("button nudge", () => slide(slider.valueAsNumber + by), sign),
      { "aria-label": label, "data-id": `${id} ${by}` },
    );
  slider.addEventListener("input", () => slide(slider.valueAsNumber));
  slider.addEventListener("keydown", (event) => event.key === "Enter" && confirm.click());
  const left = options.findIndex((option) => option.text === desk.slid.get(id));
  slide(left >= 0 ? left : parameter.parts ? options.length >> 1 : 0);
  return [nudge("−", words.less, -1), slider, nudge("+", words.more, 1), set(confirm, { "data-id": `${id} confirm` })];
}
