// Code generated from the headers by bindings/generate. DO NOT EDIT.
/* The fields of each struct that crosses as a Dictionary. */
#ifndef NETCODE_GODOT_GENERATED_H
#define NETCODE_GODOT_GENERATED_H

#include "structs.h"

extern const struct member channel_stats_members[];
extern const struct member client_info_members[];
extern const struct member conditions_members[];
extern const struct member connection_stats_members[];
extern const struct member event_members[];
extern const struct member hit_members[];
extern const struct member ice_config_members[];
extern const struct member ice_event_members[];
extern const struct member memory_members[];
extern const struct member playback_status_members[];
extern const struct member send_options_members[];
extern const struct member session_config_members[];
extern const struct member session_stats_members[];
extern const struct member struct_info_members[];
extern const struct member tick_members[];
extern const struct member value_info_members[];

#endif
