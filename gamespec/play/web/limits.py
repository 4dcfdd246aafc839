"""How much a server takes. docs/limits.md states the same."""

TABLES = 500
PEOPLE = 40  # at one table, with those who watch
PAGES = 10  # that one person has open on a table. Those who have yet to join share `PEOPLE` pages
CONNECTIONS = 4_000  # to the whole server
MESSAGE_BYTES = 16_000  # of one request or message
MESSAGES_A_SECOND = 50  # from one page. Further ones have to wait
UNSENT_MESSAGES = 100  # to one page. One that falls further behind is dropped, and starts afresh
REMARK_LENGTH = 500
REMARKS = 100  # under one name, in one match
KEY_DAYS = 30
GREETING_SECONDS = 10  # for a page to say who it is
IDLE_SECONDS = 60  # until a table that nobody looks at leaves the memory

THREADS = 16  # tables that can be worked on at the same moment
THINKERS = 4  # processes for bots' moves
WORKERS = 3  # and for hints, rules, diagrams, figures and replay pages
JOB_SECONDS = 300  # for any one of those
RETRY_SECONDS = 2  # after a move of a bot or an edit could not be stored
BOT_PAUSE = 0.7  # seconds that a bot takes at least, so that people can follow and a forced move does not stand out
