// Runs the grammar through the engine that VS Code itself highlights with.
const assert = require("node:assert");
const fs = require("node:fs");
const test = require("node:test");
const oniguruma = require("vscode-oniguruma");
const textmate = require("vscode-textmate");

const registry = new textmate.Registry({
  onigLib: oniguruma.loadWASM(fs.readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm"))).then(() => ({
    createOnigScanner: (patterns) => new oniguruma.OnigScanner(patterns),
    createOnigString: (text) => new oniguruma.OnigString(text),
  })),
  loadGrammar: async () => require("../syntaxes/gamespec.tmLanguage.json"),
});

// A line, a word in it, and the scope that the word should have.
const CASES = [
  ['game "Quick" extends fruit_ninja', "extends", "keyword.other"],
  ["## The rules.", "rules", "comment.line.documentation"],
  ["replace assumed state año:", "año", "entity.name.function"],
  ["zone hand of Card per Player: private", "private", "support.constant"],
  ["  if x >= 2: put card on pile  # why", "put", "keyword.other"],
  ["    pass: -> next_turn", "next_turn", "entity.name.function"],
  ['  say "No. #{n + 1|card|cards}"', "#", "string.quoted"],
  ['  say "No. #{n + 1|card|cards}"', "1", "constant.numeric"],
  ['  say "No. #{n + 1|card|cards}"', "cards", "string"],
  ['    column "Num" is the count, or 1 if empty', "column", "keyword.other"],
  ['    column "Num" is the count, or 1 if empty', "count", "keyword.other"],
  ["    one of each", "one", "keyword.other"],
  ["  telltale put card on pile", "telltale", "storage.modifier"],
  ["  telltale put card on pile", "put", "keyword.other"],
  ["  replace telltale move moor(c in Cell):", "moor", "entity.name.function"],
  ["add when play(Card(name=cellar)):", "when", "storage.type"],
  ["before state scoring:", "scoring", "entity.name.function"],
  ["when move if n > 1:", "move", "entity.name.function"],
  ["action claims(p: Player) gives Flag:", "gives", "keyword.other"],
  ["  any rival in others(p) may:", "any", "keyword.control"],
  ["  any rival in others(p) may:", "may", "keyword.control"],
  ["  each p in Player chooses at once:", "each", "keyword.control"],
  ["  each p in Player chooses at once:", "once", "keyword.control"],
  ["  repeat until done:", "until", "keyword.control"],
  ["    rest: do nothing", "nothing", "keyword.control"],
  ["  repeat:", "repeat", "keyword.control"],
  ["  until (done)", "until", "keyword.control"],
  ["    concede: give no", "give", "keyword.control"],
  ['  announce "Red."', "announce", "keyword.other"],
  ["    bid(secret n in 0 to 9):", "secret", "keyword.other"],
  ["    pay(cards in up to 4 of hand):", "up", "keyword.other"],
  ["    pay(cards in any number of hand):", "number", "keyword.other"],
  ["var bid: Number per Player: private", "private", "support.constant"],
  ["zone hand of Card: hidden, hiding count", "hiding", "keyword.other"],
  // No word is reserved.
  ["  give = may + 1", "give", "source"],
  ["  give -= 1", "give", "source"],
  ["    give(card in hand):", "give", "entity.name.function"],
  ["    repeat: -> play", "repeat", "source"],
  ["    may: -> play", "may", "source"],
  ["  if any(secret for secret in some):", "some", "source"],
  ["  column = sheet + 1", "column", "source"],
  ["  telltale = 1", "telltale", "source"],
  ["    roll: -> next_turn", "roll", "source"],
  ["  state = zone + 1", "state", "source"],
];

for (const [line, word, scope] of CASES) {
  test(`${word} in: ${line}`, async () => {
    const { tokens } = (await registry.loadGrammar("source.gamespec")).tokenizeLine(line, textmate.INITIAL);
    const { scopes } = tokens.find((token) => token.endIndex > line.indexOf(word));
    assert.ok(scopes.at(-1).startsWith(scope), scopes.join(" "));
  });
}

test("a text that is never closed ends with its line", async () => {
  const { ruleStack } = (await registry.loadGrammar("source.gamespec")).tokenizeLine('  say "{oops', textmate.INITIAL);
  assert.equal(ruleStack.depth, 1);
});
