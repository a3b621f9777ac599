"""People's own notes as labelled records. Each game says what the labels mean.

`scan` turns text into facts with the help of `phrases` and `tables`. `parse` has `boundaries` find where each
character begins, and sorts its facts into a `Record`. A game's `Reader` then makes a sheet of that.
"""
