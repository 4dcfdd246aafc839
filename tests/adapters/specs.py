"""Small specs with the corners that the bundled games lack."""

ANY_BET = """
    game "Any bet"
    players 2
    var turn: Player = P1
    var chips = 120
    state betting:
      turn chooses:
        raise(amount in -2 to chips):
          chips = amount
          if turn == P2: end: turn wins
          turn = P2
          -> betting
"""

MANY_ARGUMENTS = """
    game "Many arguments"
    players 2
    grid Cell: 12 by 12
    state jumping:
      P1 chooses:
        jump(from in [a1, b2], to in neighbours(from)): end: P1 wins
"""

# Two faces share the name `1`, and the pieces come from an open and a hidden zone.
NAMESAKES = """
    game "Namesakes"
    players 2
    enum Back: red, blue
    piece Card named "{value}":
      value: Number
      back: Back
    zone table of Card: open
      Card(value=1, back=each)
      Card(value=2, back=red)
    zone deck of Card: hidden
      Card(value=2 to 4, back=red)
    zone taken of Card: open
    state setup:
      shuffle deck
      -> taking
    state taking:
      if count(taken) == 6: end: draw
      P1 chooses:
        take(card in table + deck):
          put card on taken
          -> taking
"""

DICE = """
    game "Dice"
    players 1
    piece Die:
      pips: 1 to 6
    zone cup of Die: open
      3 Die
    var rolls_left: 0 to 3 = 3
    state rolling:
      if rolls_left == 0 and sum(die.pips for die in cup) > 9: end: P1 wins
      if rolls_left == 0: end: nobody wins
      P1 chooses:
        reroll(die in cup, guess in [die.pips - 1, 2 * die.pips]):
          roll die.pips
          rolls_left -= 1
          -> rolling
"""

COOPERATIVE = """
    game "Cooperative"
    players 2
    var gift = 0
    def payoff(p: Player) = gift
    state giving:
      P1 chooses:
        give(amount in 1 to 3):
          gift = amount
          end: draw
"""

SILENT_HINT = """
    game "Silent hint"
    players 2
    piece Card:
      value: Number
    zone deck of Card: hidden
      Card(value=1 to 2)
    zone aside of Card: hidden
    var hint = 0
    state setup:
      deal 1 from deck to aside
      hint = top(aside).value
      -> waiting
    state waiting:
      P1 chooses:
        wait:
          hint = 0
          -> guessing
    state guessing:
      P1 chooses:
        guess(value in 1 to 2):
          if value == top(aside).value: end: P1 wins
          end: P2 wins
"""

NO_DECISION = """
    game "Toss"
    players 3
    var lucky: Player
    state toss:
      roll lucky
      end: lucky wins
"""

AWKWARD = {
    "any_bet": ANY_BET,
    "many_arguments": MANY_ARGUMENTS,
    "namesakes": NAMESAKES,
    "dice": DICE,
    "cooperative": COOPERATIVE,
    "no_decision": NO_DECISION,
}
