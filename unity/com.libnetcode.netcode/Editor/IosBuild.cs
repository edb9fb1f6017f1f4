// The Xcode classes come with the editor's iOS module.
#if UNITY_IOS
using UnityEditor;
using UnityEditor.Callbacks;
using UnityEditor.iOS.Xcode;

namespace LibNetcode.Unity
{
    /// <summary>Links the system's resolver, with which the static library looks up names.</summary>
    static class IosBuild
    {
        [PostProcessBuild]
        static void LinkResolver(BuildTarget target, string folder)
        {
            if (target != BuildTarget.iOS) return;
            var file = PBXProject.GetPBXProjectPath(folder);
            var project = new PBXProject();
            project.ReadFromFile(file);
            project.AddBuildProperty(project.GetUnityFrameworkTargetGuid(), "OTHER_LDFLAGS", "-lresolv");
            project.WriteToFile(file);
        }
    }
}
#endif
