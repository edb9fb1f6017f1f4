#include "GemModule.h"

AZ_DECLARE_MODULE_CLASS(Gem_LibNetcode, LibNetcode::GemModule)
