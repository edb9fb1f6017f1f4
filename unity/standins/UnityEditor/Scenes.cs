// Stands in for the saving and building of scenes, and the ids of their objects.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using UnityEngine;
using UnityEngine.SceneManagement;
using Object = UnityEngine.Object;

namespace UnityEditor
{
    public struct GUID
    {
        internal int scene;

        public override string ToString() => scene.ToString("x32");
    }

    public struct GlobalObjectId
    {
        static readonly ConditionalWeakTable<Object, object> FileIds = new ConditionalWeakTable<Object, object>();
        static ulong lastFileId;

        public int identifierType { get; private set; }
        public GUID assetGUID { get; private set; }
        public ulong targetObjectId { get; private set; }

        // It is the null id until the scene has been saved.
        public static GlobalObjectId GetGlobalObjectIdSlow(Object targetObject)
        {
            var scene = SceneManagement.EditorSceneManager.Saved.IndexOf(((Component)targetObject).gameObject.scene) + 1;
            if (scene == 0) return default;
            var fileId = (ulong)FileIds.GetValue(targetObject, _ => ++lastFileId);
            return new GlobalObjectId { identifierType = 2, assetGUID = new GUID { scene = scene }, targetObjectId = fileId };
        }

        public override string ToString() => $"GlobalObjectId_V1-{identifierType}-{assetGUID}-{targetObjectId}-0";
    }

    public static class EditorUtility
    {
        public static void SetDirty(Object target) { }
    }

    public static class PrefabUtility
    {
        public static void RecordPrefabInstancePropertyModifications(Object targetObject) { }
    }
}

namespace UnityEditor.SceneManagement
{
    public static class EditorSceneManager
    {
        internal static readonly List<Scene> Saved = new List<Scene>();

        public delegate void SceneSavedCallback(Scene scene);

        public static event SceneSavedCallback sceneSaved;

        public static bool SaveScene(Scene scene)
        {
            if (!Saved.Contains(scene)) Saved.Add(scene);
            sceneSaved?.Invoke(scene);
            return true;
        }
    }
}

namespace UnityEditor.Build.Reporting
{
    public sealed class BuildReport : Object { }
}

namespace UnityEditor.Build
{
    public interface IProcessSceneWithReport
    {
        int callbackOrder { get; }
        void OnProcessScene(Scene scene, Reporting.BuildReport report);
    }

    public class BuildFailedException : Exception
    {
        public BuildFailedException(string message) : base(message) { }
    }
}
