// A move while it is being put together. It is kept as the player's inputs, and everything else follows from those. So
// any one of them can be taken back, and they outlast a new screen or a wait for the next step of a subset.

/** @import { Action, Choice, Option } from "./screen.js" */

/**
 * A tap on the table has a point and the id of what was tapped. A button has an action, and perhaps an option of it.
 * @typedef {{ point?: string, id?: string, action?: string, parameter?: number, text?: string }} Input
 */

/**
 * An action that fits the inputs.
 * @typedef {object} Way
 * @property {Action} action
 * @property {number[][]} moves Those that are left.
 * @property {Set<number>} given The parameters that the player has answered.
 */

/**
 * @typedef {object} Draft
 * @property {Input[]} inputs Without those that fit no move.
 * @property {number[]} steps That they have settled.
 * @property {Choice | undefined} choice After those steps, unless it has yet to be asked for.
 * @property {Input[]} fresh The inputs since those steps.
 * @property {Way[]} ways
 * @property {number} items Of the subset that is being picked.
 */

/** @param {Input[]} inputs @param {Map<string, Choice>} choices By their steps. @returns {Draft} */
export function follow(inputs, choices) {
  /** @type {Draft} */
  const draft = { inputs: [], steps: [], choice: choices.get(""), fresh: [], ways: [], items: 0 };
  for (const input of inputs) {
    const ways = draft.choice && waysOf(draft.choice, [...draft.fresh, input]);
    if (ways?.length === 0) continue;
    draft.inputs.push(input);
    draft.fresh.push(input);
    if (ways?.length === 1 && !isLastStep(ways[0].action) && isSettled(ways[0], draft.fresh)) {
      draft.steps = stepsOf(draft, ways[0]);
      draft.items = ways[0].action.step === "add" ? draft.items + 1 : 0;
      draft.choice = choices.get(draft.steps.join());
      draft.fresh = [];
    }
  }
  return { ...draft, ways: draft.choice ? waysOf(draft.choice, draft.fresh) : [] };
}

/** @param {Choice} choice @param {Input[]} inputs */
function waysOf(choice, inputs) {
  const all = choice.actions.map((action) => ({ action, moves: action.moves, given: new Set() }));
  return inputs.reduce((/** @type {Way[]} */ ways, input) => ways.flatMap((way) => narrowed(way, input)), all);
}

/** A tap answers the first open parameter that it can. @param {Way} way @param {Input} input @returns {Way[]} */
function narrowed(way, { point, action, parameter, text }) {
  if (action !== undefined && action !== way.action.id) return [];
  if (point === undefined ? parameter === undefined : point === way.action.point) return [way];
  for (const [at, { options }] of way.action.parameters.entries()) {
    if (point === undefined ? at !== parameter : way.given.has(at)) continue;
    const fits = (/** @type {Option} */ option) =>
      point === undefined ? option.text === text : option.points?.includes(point);
    const moves = way.moves.filter((move) => fits(options[move[at + 1]]));
    if (moves.length) return [{ action: way.action, moves, given: new Set([...way.given, at]) }];
  }
  return [];
}

/** @param {Way} way @param {number} at */
export function optionsOf(way, at) {
  return [...new Set(way.moves.map((move) => way.action.parameters[at].options[move[at + 1]]))];
}

/** The first that can still be more than one thing, or -1. An item is never added unasked. @param {Way} way */
export function openParameter(way) {
  if (way.action.step === "add" && !way.given.size) return 0;
  return way.action.parameters.findIndex((_, at) => optionsOf(way, at).length > 1);
}

/**
 * Whether the player has said all that this step needs, or has named its action and the rest follows.
 * @param {Way} way @param {Input[]} inputs
 */
function isSettled(way, inputs) {
  const isNamed = inputs.some((input) => input.action !== undefined);
  return openParameter(way) < 0 && (isNamed || way.given.size === way.action.parameters.length);
}

/** @param {Action} action */
const isLastStep = (action) => action.step === "whole" || action.step === "finish";

/** @param {Draft} draft @param {Way} way */
export const stepsOf = (draft, way) => [...draft.steps, ...(way.action.before ?? []), way.moves[0][0]];

/** All that can be tapped, since the arguments can be given in any order. @param {Choice} choice */
export function pointsIn(choice) {
  const parameters = choice.actions.flatMap((action) => action.parameters);
  return pointsOf(
    parameters.flatMap(({ options }) => options),
    choice.actions,
  );
}

/** What the player is asked to tap next. @param {Way[]} ways */
export function nextPoints(ways) {
  const options = ways.flatMap((way) => {
    const at = openParameter(way);
    const asked = at < 0 ? [...way.action.parameters.keys()] : [at];
    return asked.filter((one) => !way.given.has(one)).flatMap((one) => optionsOf(way, one));
  });
  return pointsOf(
    options,
    ways.map(({ action }) => action),
  );
}

/** @param {Option[]} options @param {Action[]} actions */
function pointsOf(options, actions) {
  return new Set([...options.flatMap(({ points }) => points ?? []), ...actions.flatMap(({ point }) => point ?? [])]);
}

/**
 * An input that does not fit takes the place of the latest ones.
 * @param {Draft} draft @param {Input} input @param {Map<string, Choice>} choices
 */
export function withInput({ choice, inputs, fresh }, input, choices) {
  let kept = fresh.length;
  while (choice && kept && !waysOf(choice, [...fresh.slice(0, kept), input]).length) kept -= 1;
  return follow([...inputs.slice(0, inputs.length - fresh.length + kept), input], choices);
}

/**
 * Whether that input has made the move whole, and left no doubt: one tap might have been meant for another verb.
 * @param {Draft} draft @param {Input} input
 */
export function isReady({ choice, ways, fresh }, input) {
  const [way] = ways;
  if (!choice || ways.length !== 1 || !fresh.includes(input) || !isLastStep(way.action)) return false;
  const isWhole = choice.actions.length === 1 ? openParameter(way) < 0 : isSettled(way, fresh);
  const pointed = choice.actions.filter((one) => one.parameters.some(({ options }) => pointsOf(options, []).size));
  return isWhole && (pointed.length === 1 || fresh.length > 1 || Boolean(input.action ?? way.action.point));
}
