"""The rules as IR. The interpreter's file of the same name says what each part must do.

Machine code says only that a rule failed, never why: the interpreter plays that match again for the message.
So the parts of one move may run in another order than there, as long as the same moves fail.
"""
