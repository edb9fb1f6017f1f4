std = "luajit+love"
max_line_length = 120
-- The tests stand in for the keyboard and the mouse.
files["test"] = {globals = {"love"}}
