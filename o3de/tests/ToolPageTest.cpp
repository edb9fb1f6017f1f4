// Runs the real tool as the editor's menu does.
#include "ToolPage.h"

#include <QCoreApplication>
#include <QTemporaryDir>

#include <cstdio>

int main(int argc, char** argv)
{
    QCoreApplication application(argc, argv);
    QStringList heard;
    const auto show = [&](const QUrl& url)
    {
        heard << url.toString();
    };
    const auto complain = [&](const QString& text)
    {
        heard << text;
    };
    const auto open = [&](LibNetcode::ToolPage& page, const QStringList& arguments)
    {
        heard.clear();
        page.Open(arguments);
        while (heard.isEmpty())
        {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
        return heard.join('\n');
    };
    int failures = 0;
    const auto expect = [&](bool isTrue, const char* what)
    {
        failures += !isTrue;
        std::printf("%s: %s\n", isTrue ? "ok" : qPrintable("FAIL, after " + heard.join('\n')), what);
    };

    const QTemporaryDir folder;
    LibNetcode::ToolPage page(argv[1], show, complain);
    const QStringList edit{ "schema", "edit", folder.filePath("my game.netcode") };
    const QString url = open(page, edit);
    expect(url.startsWith("http://127.0.0.1:"), "the editor's page is shown");
    expect(open(page, edit) == url, "the same schema keeps its page");
    expect(
        open(page, { "schema", "edit", folder.filePath("other.netcode") }).startsWith("http://") && heard[0] != url, "another has its own");
    const QStringList inspect{ "inspect", "--server=127.0.0.1:1", "--protocol-id=0", "--key-file=" + folder.filePath("lost.key") };
    expect(open(page, inspect).contains("lost.key"), "the tool's complaint is passed on");

    LibNetcode::ToolPage missing(folder.filePath("nothing"), show, complain);
    expect(open(missing, edit).contains("nothing"), "a missing tool is reported");
    return failures;
}
