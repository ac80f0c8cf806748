set(generated ${CMAKE_CURRENT_BINARY_DIR}/TSpecParser.cpp ${CMAKE_CURRENT_BINARY_DIR}/TSpecParser.h)
add_custom_command(
  OUTPUT ${generated}
  COMMAND ${ANTLR_JAVA} -jar ${ANTLR_JAR} -Dlanguage=Cpp -Werror -no-listener -no-visitor
          -package tspec::grammar -Xexact-output-dir -o ${CMAKE_CURRENT_BINARY_DIR} TSpec.g4
  DEPENDS TSpec.g4
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  COMMENT "Generating the parser")
add_custom_target(grammar-sources DEPENDS ${generated})

add_library(tspec-grammar STATIC ${generated})
add_dependencies(tspec-grammar grammar-sources)
target_include_directories(tspec-grammar SYSTEM PUBLIC ${ANTLR_INCLUDE} ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(tspec-grammar PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(tspec-grammar PUBLIC ${ANTLR_LIBRARY})
