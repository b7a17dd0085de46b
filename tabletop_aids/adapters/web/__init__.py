"""The server behind `tabletop-aids serve`, and our model of how to embed the library.

Start reading at `served_game.py`, which keeps one room, its save and its links in step.
`folder.py` holds all the games, `app.py` has the routes, and `static/page.js` is the browser's
side. Only `app.py`, `guard.py`, `host_page.py` and `server.py` need the extra `web`.
"""
