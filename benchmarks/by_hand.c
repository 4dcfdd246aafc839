/* Fruit Ninja for two and Fruit Spy for three, written straight in C and played at random.
 * No engine can do much better: nothing here checks a rule or tracks who knows what.
 *
 * Usage: by_hand GAME COUNT. It prints the processor seconds, the mean choices and the first seat's mean score.
 */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static uint64_t generator;
static long choices;

static inline unsigned below(unsigned count) { /* SplitMix64, as in the engine */
  uint64_t z = generator += 0x9E3779B97F4A7C15u;
  z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
  z = (z ^ z >> 27) * 0x94D049BB133111EBu;
  return ((z ^ z >> 31) >> 32) * count >> 32;
}

static inline unsigned decide(unsigned moves) {
  choices += moves > 1;
  return below(moves);
}

static inline void mix(uint8_t *pile, unsigned size) {
  for (; size > 1; size--) {
    unsigned other = below(size);
    uint8_t held = pile[other];
    pile[other] = pile[size - 1];
    pile[size - 1] = held;
  }
}

/* A fruit card is 3 * fruit + colour. The deck lies bottom first: the table's part, and then the hand's. */
enum { FRUIT_CARDS = 21, STEAL = 21, IGNORE, AGAIN, BOMB, CARDS = 103 };
typedef struct { uint8_t cards[BOMB]; uint32_t held; int pieces; } Stash;

static inline void change(Stash *stash, int card, int by) {
  static const int pieces[] = {1, 2, 5};
  stash->cards[card] += by;
  if (card >= FRUIT_CARDS) return;
  stash->pieces += by * pieces[card % 3];
  stash->held = (stash->held & ~(1u << card)) | (stash->cards[card] > 0) << card;
}

static inline int wins(const Stash *stash) {
  const uint32_t every_fruit = 01111111, held = stash->held;
  return stash->pieces >= 25 || ((held | held >> 1 | held >> 2) & every_fruit) == every_fruit;
}

static inline int plays(Stash *stash, int banana) {
  if (!stash->cards[banana] || decide(2)) return 0;
  stash->cards[banana]--;
  return 1;
}

static int fruit_ninja(void) {
  uint8_t deck[CARDS], haul[CARDS];
  Stash stashes[2] = {0};
  unsigned size = 0;
  for (int card = 0; card <= BOMB; card++) {
    int copies = card == BOMB ? 20 : card >= FRUIT_CARDS ? 2 : (int[]){5, 4, 2}[card % 3];
    memset(deck + size, card, copies);
    size += copies;
  }
  mix(deck, size);
  for (int turn = 0;;) {
    Stash *own = &stashes[turn], *rival = &stashes[!turn];
    uint32_t loot = own->cards[STEAL] ? rival->held : 0;
    unsigned keep = 1 + decide(size - 1 + __builtin_popcount(loot)), hauled = 0, taken = 0, exploded = 0;
    if (keep >= size) {
      for (; keep > size; keep--) loot &= loot - 1;
      change(own, STEAL, -1), change(rival, __builtin_ctz(loot), -1), change(own, __builtin_ctz(loot), 1);
      if (wins(own)) return stashes[0].pieces;
      continue;
    }
    while (keep) {
      unsigned from_hand = decide(2), place = size - keep - 1 + from_hand;
      uint8_t card = deck[place];
      keep -= from_hand;
      if (card == BOMB) {
        if ((exploded = taken && !plays(own, IGNORE))) break;
        memmove(deck + 1, deck, place);
        deck[0] = BOMB;
      } else {
        memmove(deck + place, deck + place + 1, --size - place);
        haul[hauled++] = card;
      }
      taken++;
      keep = keep < 2 ? 0 : decide(keep); /* 0 is `stop` */
    }
    if (exploded) {
      memcpy(deck + size, haul, hauled);
      mix(deck, size += hauled);
      if (plays(own, AGAIN)) continue;
    } else {
      while (hauled) change(own, haul[--hauled], 1);
      if (wins(own)) return stashes[0].pieces;
    }
    turn = !turn;
  }
}

/* Farms are counted clockwise from Daly's. A spy is 8 * (seat + 1) + strength, and strength 0 is a tool. */
enum { SEATS = 3, FARMS = 6, SPIES = 8 };

static int fruit_spy(void) {
  uint8_t bag[] = {1, 1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 6, 6, 7, 7};
  uint8_t hands[SEATS][SPIES], lurking[FARMS] = {0}, strength[SEATS + 1][FARMS] = {{0}};
  unsigned papa_home = 1 + below(FARMS - 1), papa = papa_home, daly = 0;
  mix(bag, sizeof bag);
  for (int spy = 0; spy < SEATS * SPIES; spy++) hands[spy / SPIES][spy % SPIES] = SPIES + spy;
  for (unsigned played = 0, home = 0; played < SEATS * SPIES && !home; played++) {
    uint8_t *hand = hands[played % SEATS];
    unsigned left = SPIES - played / SEATS, move = decide(left * FARMS), farm = move % FARMS, found = lurking[farm];
    strength[found / SPIES][farm] += found % SPIES;
    lurking[farm] = found && found % SPIES == 0 ? 0 : hand[move / FARMS];
    hand[move / FARMS] = hand[left - 1];
    if (farm == daly) home |= (daly = (daly + 1) % FARMS) == 0;
    if (farm == papa) home |= (papa = (papa + FARMS - 1) % FARMS) == papa_home;
  }
  for (int farm = 0; farm < FARMS; farm++) strength[lurking[farm] / SPIES][farm] += lurking[farm] % SPIES;
  volatile int scores[SEATS] = {0}; /* or only the first would be worked out */
  for (unsigned farm = 0; farm < FARMS; farm++) {
    if (farm == papa) continue;
    uint64_t claims[SEATS] = {0}; /* a byte for each farm from here on, so that ties settle themselves */
    for (int seat = 0; seat < SEATS; seat++) {
      for (int on = 0; on < FARMS; on++) claims[seat] = claims[seat] << 8 | strength[seat + 1][(farm + on) % FARMS];
      claims[seat] = strength[seat + 1][farm] ? claims[seat] << 8 | (SEATS - seat) : 0;
    }
    int a = bag[2 * farm], b = bag[2 * farm + 1], prizes[] = {10, a > b ? a : b, a > b ? b : a, 0};
    int *prize = prizes + (farm != daly), takers = !!claims[0] + !!claims[1] + !!claims[2];
    for (int seat = 0; seat < SEATS; seat++) {
      if (!claims[seat]) continue;
      int rank = (claims[0] > claims[seat]) + (claims[1] > claims[seat]) + (claims[2] > claims[seat]);
      scores[seat] += prize[rank];
      for (int spare = takers; spare < SEATS && rank == 0; spare++) scores[seat] += prize[spare];
    }
  }
  return scores[0];
}

int main(int argc, char **argv) {
  if (argc != 3) return 2;
  int (*play)(void) = strcmp(argv[1], "fruit_ninja") ? fruit_spy : fruit_ninja;
  double games = atof(argv[2]), score = 0;
  clock_t start = clock();
  for (long game = 0; game < games; game++) score += play();
  printf("%f %f %f\n", (double)(clock() - start) / CLOCKS_PER_SEC, choices / games, score / games);
}
