#include "ToolPage.h"

namespace LibNetcode
{
    ToolPage::ToolPage(QString tool, std::function<void(const QUrl&)> show, std::function<void(const QString&)> complain)
        : m_tool(std::move(tool))
        , m_show(std::move(show))
        , m_complain(std::move(complain))
    {
    }

    ToolPage::~ToolPage()
    {
        Close();
    }

    void ToolPage::Open(const QStringList& arguments)
    {
        if (m_process.state() != QProcess::NotRunning && m_process.arguments() == arguments && m_url.isValid())
        {
            m_show(m_url);
            return;
        }
        Close();
        const auto readUrl = [this]
        {
            if (!m_url.isValid() && m_process.canReadLine())
            {
                m_url = QUrl(QString::fromUtf8(m_process.readLine()).trimmed());
                m_show(m_url);
            }
        };
        const auto reportEnd = [this]
        {
            m_complain(QString::fromUtf8(m_process.readAllStandardError()).trimmed());
        };
        const auto reportFailure = [this](QProcess::ProcessError error)
        {
            if (error == QProcess::FailedToStart)
            {
                m_complain(m_tool + ": " + m_process.errorString());
            }
        };
        QObject::connect(&m_process, &QProcess::readyReadStandardOutput, readUrl);
        QObject::connect(&m_process, QOverload<int, QProcess::ExitStatus>::of(&QProcess::finished), reportEnd);
        QObject::connect(&m_process, &QProcess::errorOccurred, reportFailure);
        m_process.start(m_tool, arguments);
    }

    void ToolPage::Close()
    {
        m_process.disconnect();
        m_process.close();
        m_url.clear();
    }
} // namespace LibNetcode
