levelwire_system(dialogue
    conversation.cpp
    dialogue.cpp
    node_keys.cpp
    tree_chart.cpp
    tree_reader.cpp
    tree_writer.cpp
    visits.cpp)
