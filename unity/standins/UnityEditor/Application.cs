// Stands in for the editor's life cycle and windows.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using StandIn;
using UnityEngine;

namespace UnityEditor
{
    [AttributeUsage(AttributeTargets.Method)]
    public sealed class InitializeOnLoadMethodAttribute : Attribute { }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class MenuItem : Attribute
    {
        public string menuItem;
        public MenuItem(string itemName) => menuItem = itemName;
    }

    public enum PlayModeStateChange { EnteredEditMode, ExitingEditMode, EnteredPlayMode, ExitingPlayMode }

    public static class EditorApplication
    {
        public static event Action<PlayModeStateChange> playModeStateChanged;

        public static bool isPlaying => Application.isPlaying;
        public static bool isPlayingOrWillChangePlaymode => isPlaying;

        public static void EnterPlaymode()
        {
            playModeStateChanged?.Invoke(PlayModeStateChange.ExitingEditMode);
            Application.isPlaying = true;
            playModeStateChanged?.Invoke(PlayModeStateChange.EnteredPlayMode);
        }

        public static void ExitPlaymode()
        {
            playModeStateChanged?.Invoke(PlayModeStateChange.ExitingPlayMode);
            Engine.Quit();
            Application.isPlaying = false;
            playModeStateChanged?.Invoke(PlayModeStateChange.EnteredEditMode);
        }
    }

    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();

        public static event AssemblyReloadCallback beforeAssemblyReload;

        internal static void Raise() => beforeAssemblyReload?.Invoke();
    }

    public class EditorWindow : ScriptableObject
    {
        internal static EditorWindow last;

        public static T GetWindow<T>(string title) where T : EditorWindow => (T)(last = CreateInstance<T>());
        public void Repaint() { }
    }

    public enum MessageType { None, Info, Warning, Error }

    public static class EditorGUI
    {
        public static int indentLevel { get; set; }
    }

    public static class EditorGUILayout
    {
        public static void LabelField(string label, string label2) => GUILayout.Label($"{label}: {label2}");
        public static void HelpBox(string message, MessageType type) => GUILayout.Label(message);
        public static bool Foldout(bool foldout, string content, bool toggleOnLabelClick) => foldout ^ GUILayout.Button(content);
        public static Vector2 BeginScrollView(Vector2 scrollPosition) => scrollPosition;
        public static void EndScrollView() { }
        public static void BeginHorizontal() { }
        public static void EndHorizontal() { }
        public static void Space() { }
    }
}

namespace StandIn
{
    using UnityEditor;

    /// <summary>The tests' controls over the stand-in editor.</summary>
    public static class Editor
    {
        static Assembly scripts;

        /// <summary>Loads an assembly of editor scripts.</summary>
        public static void Load(string assembly)
        {
            scripts = Assembly.Load(assembly);
            foreach (var method in Statics().Where(m => m.IsDefined(typeof(InitializeOnLoadMethodAttribute)))) method.Invoke(null, null);
        }

        /// <summary>Does all that the editor does before it unloads the scripts. They get no OnDestroy.</summary>
        public static void BeginDomainReload()
        {
            AssemblyReloadEvents.Raise();
            foreach (var behaviour in Engine.Running()) Engine.Message(behaviour, "OnDisable");
        }

        /// <summary>Reloads the scripts, each of which keeps only what the serialiser can carry.</summary>
        public static void ReloadDomain()
        {
            BeginDomainReload();
            foreach (var script in Engine.Scene.SelectMany(o => o.components).OfType<MonoBehaviour>()) Serialiser.Reload(script);
            foreach (var behaviour in Engine.Running()) Engine.Message(behaviour, "OnEnable");
        }

        public static EditorWindow OpenWindow(string menuItem)
        {
            Statics().Single(m => m.GetCustomAttribute<MenuItem>()?.menuItem == menuItem).Invoke(null, null);
            return EditorWindow.last;
        }

        /// <summary>Draws a window, pressing some of its buttons, and returns its text.</summary>
        public static string Draw(EditorWindow window, params string[] clicks)
        {
            Engine.Screen.Clear();
            Engine.Clicks.AddRange(clicks);
            Engine.Message(window, "OnGUI");
            Engine.Message(window, "OnInspectorUpdate");
            if (Engine.Clicks.Count > 0) throw new InvalidOperationException($"The window has no button {Engine.Clicks[0]}.");
            return string.Join("\n", Engine.Screen);
        }

        internal static Type[] Types() => scripts.GetTypes();

        internal static IEnumerable<MethodInfo> Statics() =>
            Types().SelectMany(t => t.GetMethods(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic));
    }
}
