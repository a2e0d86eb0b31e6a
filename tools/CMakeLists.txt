add_subdirectory(pta)
add_subdirectory(plugin)
