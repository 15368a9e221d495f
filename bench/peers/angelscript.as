// The storms in AngelScript. State lies in records that angelscript.cpp registers, without
// reference counts: script classes and arrays both measured slower.

void on_button_a(Door& door, bool down) {
    door.a = down;
    sink_truth(door.number, down && door.b);
}

void on_button_b(Door& door, bool down) {
    door.b = down;
    sink_truth(door.number, down && door.a);
}

void on_hit(Fighter& player, double amount) {
    double product = (amount + player.boost) * 1.5;
    player.product = product;
    player.has_product = true;
    sink_number(player.number, product - player.armor);
}

void on_boost(Fighter& player, double amount) {
    player.boost = amount;
    player.has_product = false;
}

void on_armor(Fighter& player, double amount) {
    player.armor = amount;
    if (player.has_product) sink_number(player.number, player.product - amount);
}

double last_angle = 0;

// `test_lamps` is generated, with a line for each lamp: a loop over an array takes five times as
// long.
void on_angle(double angle) {
    double before = last_angle;
    last_angle = angle;
    if (angle < before) {
        test_lamps(angle, angle, before);
    } else {
        test_lamps(angle, before, angle);
    }
}

void on_relay_out() {
    if (relay < last_relay) {
        relay_in(relay + 1, relayed);
    } else {
        sink_number(0, relayed);
    }
}

string line;

void on_score(Scorer& player, int score) {
    player.score = score;
    join(line, player.prefix, score);
    sink_text(player.number, line);
}

void on_name(Scorer& player, const string& name) {
    player.prefix = name;
    player.prefix += " has ";
    on_score(player, player.score);
}
