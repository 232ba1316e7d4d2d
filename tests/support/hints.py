"""Asking for a hint at a table with known cards."""


def hint(player, table):
    return player.http.get(f"/tables/{table}/hint", params={"decision": player.view(table)["decision"]["id"]})


def dealt(room, cards, game="blackjack", **rules):
    ann = room.player("Ann")
    table = ann.open_table(game, rules=rules)
    ann.sit(table)
    room.stack(cards)
    ann.act(table, "bet 100")
    return ann, table


def worth(player, table, decision, action):
    return player.http.get(f"/tables/{table}/worth", params={"decision": decision, "action": action}).json()
