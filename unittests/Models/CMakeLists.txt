add_pta_unittest(ModelsTests
  BuiltinTest.cpp
  EffectsTest.cpp
  ModelFileTest.cpp

  DEPENDS PTAModels)
target_compile_definitions(ModelsTests PRIVATE
  PTA_MODELS_DIR="${PROJECT_SOURCE_DIR}/lib/Models")
