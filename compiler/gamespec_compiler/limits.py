"""How large a spec and a match may be. Past a limit, the work stops with a message that names it."""

# While compiling.
FILE_BYTES = 1_000_000
TOKENS = 60_000  # words and signs in one file
NESTING = 64  # blocks, brackets and calls inside one another; see `Scope.along` for flat chains
ANCESTORS = 32  # files that one game extends, directly or not
RULE_SIZE = 60_000  # expressions and statements, with every def and action written out
PLAYERS = 12
PIECES = 5_000
FIELDS = 16  # of one kind of piece; one `per` an enum counts for each value
TEXT_LENGTH = 2_000  # characters in a Text field
SIGN_LENGTH = 8  # code points of a sign, since one emoji can take several
VALUES = 1_000  # of one enum or grid
PLACES = 300  # of one map
CELLS = 10_000  # of all variables together, and of all zones together
RENAMES = 300  # words, in all the files of one game
RENAMED_LENGTH = 200  # letters of a name that a rename makes
EDITS = 300  # of single moves, arrows and `when`s, in all the files of one game
TABLE_ROWS = 10_000  # of one card table, not counting blank ones
TABLE_COLUMNS = 1_000
ENUM_TABLES = 5_000_000  # characters of the tables that enums take their values from, each time that one is read
WORKBOOK_BYTES = 50_000_000  # of an .xlsx or .ods file, which may hold pictures
UNPACKED_BYTES = 20_000_000  # of the parts of it that are read
WORKBOOK_TAGS = 700_000  # in the XML of those; a filled cell takes five to seven
WORKBOOK_CELLS = 500_000  # from A1 to the last row and column that hold anything
TEST_SETUPS = 50  # different sets of players and options in the tests of one game; each compiles the rules again
TEST_WORK = 200_000  # parts, pieces and words compiled again for all of those together

# While playing.
NUMBER = 2**31 - 1
LIST_LENGTH = 10_000
KEPT_LIST = 100  # items of a list that outlasts a decision, unless its type has more values or pieces than that
MOVES = 10_000  # in one decision
STEPS = 10_000  # arrows followed between two decisions
CALLS = 50  # actions that have set one another off and are not yet done; also defs that use themselves
WORK = 3_000_000  # expressions worked out and pieces handled between two decisions
NARRATION = 1_000  # lines said between two decisions; further ones are left out
MATCH_LENGTH = 100_000  # decisions
