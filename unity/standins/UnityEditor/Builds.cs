// Stands in for the hooks that the editor calls when it builds a player.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;

namespace UnityEditor
{
    public enum BuildTarget { iOS = 9, Android = 13 }
}

namespace UnityEditor.Callbacks
{
    [AttributeUsage(AttributeTargets.Method)]
    public sealed class PostProcessBuildAttribute : Attribute { }
}

namespace UnityEditor.Android
{
    public interface IPostGenerateGradleAndroidProject
    {
        int callbackOrder { get; }
        void OnPostGenerateGradleAndroidProject(string path);
    }
}

namespace UnityEditor.iOS.Xcode
{
    // Its file has a line for each value of a build property.
    public class PBXProject
    {
        List<string> lines;

        public static string GetPBXProjectPath(string buildPath) => Path.Combine(buildPath, "project.pbxproj");

        public void ReadFromFile(string path) => lines = File.ReadAllLines(path).ToList();
        public void WriteToFile(string path) => File.WriteAllLines(path, lines.Distinct());
        public string GetUnityFrameworkTargetGuid() => "UnityFramework";
        public void AddBuildProperty(string targetGuid, string name, string value) => lines.Add($"{targetGuid} {name} {value}");
    }
}

namespace StandIn
{
    using UnityEditor;
    using UnityEditor.Android;
    using UnityEditor.Build;
    using UnityEditor.Build.Reporting;
    using UnityEditor.Callbacks;

    public static class Builds
    {
        /// <summary>Runs the editor scripts' hooks on a scene that is being built.</summary>
        public static void Process(UnityEngine.SceneManagement.Scene scene)
        {
            foreach (var type in Editor.Types().Where(typeof(IProcessSceneWithReport).IsAssignableFrom))
                ((IProcessSceneWithReport)Activator.CreateInstance(type)).OnProcessScene(scene, new BuildReport());
        }

        /// <summary>Runs the editor scripts' hooks on the Gradle or Xcode project in a folder.</summary>
        public static void Finish(BuildTarget target, string folder)
        {
            foreach (var type in Editor.Types().Where(t => target == BuildTarget.Android && typeof(IPostGenerateGradleAndroidProject).IsAssignableFrom(t)))
                ((IPostGenerateGradleAndroidProject)Activator.CreateInstance(type)).OnPostGenerateGradleAndroidProject(folder);
            foreach (var method in Editor.Statics().Where(m => m.IsDefined(typeof(PostProcessBuildAttribute))))
                method.Invoke(null, new object[] { target, folder });
        }
    }
}
