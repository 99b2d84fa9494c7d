target_link_libraries(test_sim PRIVATE highway)
