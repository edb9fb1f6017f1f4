#pragma once

#include <QProcess>
#include <QUrl>

#include <functional>

namespace LibNetcode
{
    //! Runs a command of the netcode tool that serves a web page, until this is destroyed or runs another.
    class ToolPage
    {
    public:
        //! show gets the page's URL. complain gets what the tool has said, if it cannot start or ends by itself.
        ToolPage(QString tool, std::function<void(const QUrl&)> show, std::function<void(const QString&)> complain);
        ~ToolPage();

        //! If the same command is still running, this only shows its page again, so a draft there is not lost.
        void Open(const QStringList& arguments);

    private:
        void Close();

        QString m_tool;
        std::function<void(const QUrl&)> m_show;
        std::function<void(const QString&)> m_complain;
        QProcess m_process;
        QUrl m_url;
    };
} // namespace LibNetcode
