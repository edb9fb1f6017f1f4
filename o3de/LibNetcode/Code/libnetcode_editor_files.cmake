set(FILES
    Source/Tools/EditorModule.cpp
    Source/Tools/ToolPage.cpp
    Source/Tools/ToolPage.h
)
