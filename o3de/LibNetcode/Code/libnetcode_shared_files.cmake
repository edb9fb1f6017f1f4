set(FILES
    Source/GameModule.cpp
)
