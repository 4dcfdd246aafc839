"""The gamespec compiler: from `.game` text to the rule graph. Start reading at `pipeline.py`.

Nothing here is public: use it through `gamespec`.
"""
