// Stands in for the serialiser, as it carries scripts over a domain reload.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;

namespace StandIn
{
    /// <summary>
    /// A reload keeps each field of a serialisable type, even a private one or a property's. It has no null: a string, an array
    /// or a serialisable class comes back empty. Every other field is as it is in a new object.
    /// </summary>
    static class Serialiser
    {
        public static void Reload(MonoBehaviour script) => Copy(script, Activator.CreateInstance(script.GetType()), script);

        static object Copy(object from, object fresh, object to)
        {
            foreach (var field in Fields(fresh.GetType()))
            {
                var isKept = !field.IsInitOnly && !field.IsNotSerialized && IsSerialisable(field.FieldType);
                field.SetValue(to, isKept ? RoundTrip(field.FieldType, field.GetValue(from)) : field.GetValue(fresh));
            }
            return to;
        }

        static IEnumerable<FieldInfo> Fields(Type type)
        {
            const BindingFlags own = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;
            return type == null || type == typeof(MonoBehaviour) ? Array.Empty<FieldInfo>() : type.GetFields(own).Concat(Fields(type.BaseType));
        }

        static Type ElementOf(Type type) =>
            type.IsGenericType && type.GetGenericTypeDefinition() == typeof(List<>) ? type.GenericTypeArguments[0] : type.GetElementType();

        static bool IsBuiltIn(Type type) => type.IsPrimitive || type.IsEnum || type.Assembly == typeof(MonoBehaviour).Assembly || type.IsSubclassOf(typeof(UnityEngine.Object));

        static bool IsSerialisable(Type type)
        {
            if (ElementOf(type) is { } element) return IsSerialisable(element);
            var isCustom = type.IsSerializable && type.Assembly != typeof(object).Assembly && !type.IsGenericType && !type.IsSubclassOf(typeof(Delegate));
            return type == typeof(string) || IsBuiltIn(type) || isCustom;
        }

        static object RoundTrip(Type type, object value)
        {
            if (type == typeof(string)) return value ?? "";
            if (ElementOf(type) is { } element)
            {
                var items = (IList)value ?? Array.Empty<object>();
                var array = Array.CreateInstance(element, items.Count);
                for (var i = 0; i < items.Count; i++) array.SetValue(RoundTrip(element, items[i]), i);
                return type.IsArray ? array : Activator.CreateInstance(type, array);
            }

            if (IsBuiltIn(type)) return value;
            var fresh = Activator.CreateInstance(type);
            return Copy(value ?? fresh, fresh, fresh);
        }
    }
}
