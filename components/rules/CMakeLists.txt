levelwire_system(rules
    actions.cpp
    book_reader.cpp
    rules_type.cpp
    rules_writer.cpp
    runner.cpp
    runner_saves.cpp
    world.cpp)
