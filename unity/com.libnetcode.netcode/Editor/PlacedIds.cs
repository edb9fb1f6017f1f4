using System.Collections.Generic;
using System.Linq;
using UnityEditor;
using UnityEditor.Build;
using UnityEditor.Build.Reporting;
using UnityEditor.SceneManagement;
using UnityEngine;
using UnityEngine.SceneManagement;

namespace LibNetcode.Unity
{
    /// <summary>Stores an id in each placed object of a scene, so that its key lasts when a patch moves or renames it.</summary>
    sealed class PlacedIds : IProcessSceneWithReport
    {
        public int callbackOrder => 0;

        /// <summary>
        /// Stops the build of a scene that lacks an id, as one does if a prefab has gained a Placed Record since the scene was saved.
        /// The object's key would change at the next save.
        /// </summary>
        public void OnProcessScene(Scene scene, BuildReport report)
        {
            if (Application.isPlaying) return;
            var taken = new HashSet<string>();
            var lacking = ObjectsIn(scene).FirstOrDefault(placed => placed.Key == 0 && (string.IsNullOrEmpty(placed.StoredId) || !taken.Add(placed.StoredId)));
            if (lacking) throw new BuildFailedException($"The placed object {lacking.name} has no id of its own. Open and save {scene.path}.");
        }

        // An object has no GlobalObjectId until its scene has been saved, so new ids take a second save.
        [InitializeOnLoadMethod]
        static void Install() => EditorSceneManager.sceneSaved += scene =>
        {
            if (Store(scene)) EditorSceneManager.SaveScene(scene);
        };

        /// <summary>Returns whether any object has got a new id.</summary>
        static bool Store(Scene scene)
        {
            var (taken, changed) = (new HashSet<string>(), false);
            var objects = ObjectsIn(scene).Select(placed => (placed, id: GlobalObjectId.GetGlobalObjectIdSlow(placed)));

            // A copy has its original's id, so the originals claim theirs first. An object that has only been unpacked from a prefab keeps its old one.
            foreach (var (placed, id) in objects.OrderBy(next => next.placed.StoredId != next.id.ToString()))
            {
                var isFromThisScene = placed.StoredId?.Contains(id.assetGUID.ToString()) == true;
                if (id.identifierType == 0 || (isFromThisScene && taken.Add(placed.StoredId))) continue;
                placed.StoredId = id.ToString();
                EditorUtility.SetDirty(placed);
                PrefabUtility.RecordPrefabInstancePropertyModifications(placed);
                changed = true;
            }

            return changed;
        }

        static IEnumerable<PlacedRecord> ObjectsIn(Scene scene) =>
            scene.GetRootGameObjects().SelectMany(root => root.GetComponentsInChildren<PlacedRecord>(true));
    }
}
