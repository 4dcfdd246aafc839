"""Specs and readers that the tests of diagrams share."""

from xml.etree import ElementTree

SVG = "{http://www.w3.org/2000/svg}"

RACE = """
    ## Be first to the goal.
    game "Race"
    players 2
    option goal = 10
    var turn: Player = P1
    var die: 1 to 6
    var place per Player = 0

    ## Everyone starts at the gate.
    state setup:
      roll die
      -> play

    ## Walk or run.
    state play:
      if place[turn] > 100: -> lost
      turn chooses:
        ## One sure step.
        walk:
          place[turn] += 1
          -> next_turn
        run if place[turn] < goal:
          roll die
          if die == 1: -> next_turn
          place[turn] += 2
          if die == 6: -> play
          -> next_turn

    state next_turn:
      if place[turn] >= goal: end: turn wins
      turn = after(turn)
      -> play

    state lost:
      end: draw
"""

EQUIPMENT = """
game "Phrases"
players 2
option fast = yes
enum Suit: sun, moon
piece Card:
  suit: Suit?
  wild: Flag
  rank: Number
zone deck of Card: open
zone hand of Card per Player: open
var turn: Player = P1
var n = 0
def has_won(p: Player) = n > 3
def has_suit(suit: Suit) = n > 3
var dealer: Player? = P1
var team: list of Player
var chips per Player = 0
var out per Player = no
def alive(p: Player) = not out[p]
def living = [p for p in Player if alive(p)]
def spies = [p for p in Player if out[p]]
def in_stock(suit: Suit) = n > 3
def may_knock = n > 3
language fr:
  deck = "pioche", Card = "Carte", wild = "joker", hand = "main", chips = "jetons"
state over: end: draw
"""

# Each is short enough to stay on one line of a label.
AWKWARD_TEXTS = [
    'say "hi" it\'s',
    r"back\slash \N \G \l \\ end\\",
    "<script>alert(1)</script>",
    "a --> b <!-- c ]]> d",
    "&amp; &lt; &#60; #60; & %%",
    "`x` *y* _z_ [a](b) $title {w}|",
    "1. direction LR; style a:#1;",
    "<img src=x onerror=alert(1)>",
    "日本語 Привет שלום 🎲",
]


def awkward_spec(text):
    """The text is its title, its doc comments, a move's name and a saying, and its states are others' keywords."""
    quoted = text.replace("\\", "\\\\").replace('"', '\\"')
    said = quoted.replace("{", "(").replace("}", ")")
    return f"""
        ## {text}
        game "{quoted}"
        players 2
        var turn: Player = P1
        ## {text}
        state end:
          turn chooses:
            graph: -> subgraph
            click: -> __proto__
        state subgraph:
          say "{said}"
          -> 终局
        state __proto__: -> node
        state node: -> 终局
        state 终局: end: draw
        language en:
          graph = "{quoted}"
    """


def texts_in(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


BLUFF = """
    game "Bluff"
    players 3
    enum Name: spark, storm, shield
    piece Card:
      name: Name
    zone hand of Card per Player: private
      Card(name=each)
    zone pile of Card: open
    var turn: Player = P1
    var points per Player = 0
    var bid per Player = 0: private

    ## Anyone may doubt it.
    action claims(p: Player) gives Flag:
      any rival in others(p) may:
        doubt:
          p chooses:
            insist: give yes
            confess: give no
      give yes

    action check_goal:
      if points[turn] >= 4: end: turn wins

    state auction:
      each p in Player chooses at once:
        offer(secret n in 1 to 2): bid[p] = n
      -> act

    state act:
      turn chooses:
        boast:
          if claims(turn): points[turn] += 1
        brag:
          if not claims(turn): -> auction
        play(card in hand[turn]): put card on pile
        haggle:
          repeat until points[turn] > 1:
            turn chooses:
              pay(cards in up to 2 of hand[turn]): points[turn] += 1
      check_goal
      turn = after(turn)
      -> act

    ## Gain a point.
    when play(Card(name=spark)): points[turn] += 1

    ## The others may hide.
    when play(Card(name=storm)):
      for p in others(turn):
        p may:
          hide: say "{p} hides."
        else: -> auction
"""
