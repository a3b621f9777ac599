"""People's own notes as labelled records. Each game says what the labels mean.

`scan` turns text into facts with the help of `phrases`, `grids` and `outline`. `records` has `heads` find
where each character begins and `sections` sort its facts.
A game's reader then fills in a sheet and a `Report`.
"""
