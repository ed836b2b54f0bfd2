def load():
    import player

    return player.move
