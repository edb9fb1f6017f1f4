// The gem as the editor and the asset builders load it. It adds two entries to the Tools menu.
#include "GemModule.h"
#include "ToolPage.h"

#include <AzCore/Serialization/SerializeContext.h>
#include <AzCore/Utils/Utils.h>
#include <AzToolsFramework/ActionManager/Action/ActionManagerInterface.h>
#include <AzToolsFramework/ActionManager/ActionManagerRegistrationNotificationBus.h>
#include <AzToolsFramework/ActionManager/Menu/MenuManagerInterface.h>
#include <AzToolsFramework/Editor/ActionManagerIdentifiers/EditorContextIdentifiers.h>
#include <AzToolsFramework/Editor/ActionManagerIdentifiers/EditorMenuIdentifiers.h>
#include <AzToolsFramework/Entity/EditorEntityContextBus.h>
#include <LibNetcode/SessionBus.h>

#include <QApplication>
#include <QDesktopServices>
#include <QFileDialog>
#include <QInputDialog>
#include <QMessageBox>

namespace LibNetcode
{
    class EditorComponent
        : public AZ::Component
        , private AzToolsFramework::ActionManagerRegistrationNotificationBus::Handler
        , private AzToolsFramework::EditorEntityContextNotificationBus::Handler
    {
    public:
        AZ_COMPONENT(EditorComponent, "{5C3E8A21-F7D4-4906-B24E-A86D1F09C77B}");

        static void Reflect(AZ::ReflectContext* context)
        {
            if (auto* serialize = azrtti_cast<AZ::SerializeContext*>(context))
            {
                serialize->Class<EditorComponent, AZ::Component>();
            }
        }

        void Activate() override
        {
            AzToolsFramework::ActionManagerRegistrationNotificationBus::Handler::BusConnect();
            AzToolsFramework::EditorEntityContextNotificationBus::Handler::BusConnect();
        }

        void Deactivate() override
        {
            AzToolsFramework::EditorEntityContextNotificationBus::Handler::BusDisconnect();
            AzToolsFramework::ActionManagerRegistrationNotificationBus::Handler::BusDisconnect();
            m_editor.reset();
            m_inspector.reset();
        }

    private:
        static constexpr const char* EditAction = "libnetcode.action.editSchema";
        static constexpr const char* InspectAction = "libnetcode.action.inspect";
        static constexpr int PlaceInMenu = 9000;

        // The system's session would otherwise keep its port after game mode.
        void OnStopPlayInEditor() override
        {
            SessionRequestBus::Event(AZ::SystemEntityId, &SessionRequests::Stop);
        }

        void OnActionRegistrationHook() override
        {
            AddAction(EditAction, "Netcode Schema Editor...", "Opens a schema in the editor, in your browser.", [this] { EditSchema(); });
            AddAction(InspectAction, "Netcode Inspector...", "Watches a running server, in your browser.", [this] { Inspect(); });
        }

        void OnMenuBindingHook() override
        {
            auto* menus = AZ::Interface<AzToolsFramework::MenuManagerInterface>::Get();
            menus->AddActionToMenu(EditorIdentifiers::ToolsMenuIdentifier, EditAction, PlaceInMenu);
            menus->AddActionToMenu(EditorIdentifiers::ToolsMenuIdentifier, InspectAction, PlaceInMenu + 1);
        }

        static void AddAction(const char* identifier, const char* name, const char* description, AZStd::function<void()> handler)
        {
            AzToolsFramework::ActionProperties properties;
            properties.m_name = name;
            properties.m_description = description;
            properties.m_category = "libnetcode";
            AZ::Interface<AzToolsFramework::ActionManagerInterface>::Get()->RegisterAction(
                EditorIdentifiers::MainWindowActionContextIdentifier, identifier, properties, AZStd::move(handler));
        }

        // A dialog for saving can also name a file that does not exist yet.
        void EditSchema()
        {
            const QString file = QFileDialog::getSaveFileName(
                QApplication::activeWindow(), "Open or create a schema", AZ::Utils::GetProjectPath().c_str(), "Schemas (*.netcode)",
                nullptr, QFileDialog::DontConfirmOverwrite);
            if (!file.isEmpty())
            {
                Open(m_editor, { "schema", "edit", file });
            }
        }

        void Inspect()
        {
            if (!Ask("The server's address", m_address) || !Ask("Its protocol id", m_protocolId))
            {
                return;
            }
            const QString file = QFileDialog::getOpenFileName(QApplication::activeWindow(), "Its observer key", m_keyFile);
            if (!file.isEmpty())
            {
                m_keyFile = file;
                Open(m_inspector, { "inspect", "--server=" + m_address, "--protocol-id=" + m_protocolId, "--key-file=" + file });
            }
        }

        static bool Ask(const char* question, QString& answer)
        {
            bool isAnswered = false;
            const QString text =
                QInputDialog::getText(QApplication::activeWindow(), "Netcode Inspector", question, QLineEdit::Normal, answer, &isAnswered);
            answer = isAnswered ? text : answer;
            return isAnswered;
        }

        static void Open(AZStd::unique_ptr<ToolPage>& page, const QStringList& arguments)
        {
            const auto complain = [](const QString& text)
            {
                QMessageBox box(
                    QMessageBox::Warning, "libnetcode", "The netcode tool has stopped.\n\n" + text, QMessageBox::Ok,
                    QApplication::activeWindow());
                box.setTextFormat(Qt::PlainText);
                box.exec();
            };
            if (!page)
            {
                page = AZStd::make_unique<ToolPage>(
                    QApplication::applicationDirPath() + "/LibNetcode/netcode", &QDesktopServices::openUrl, complain);
            }
            page->Open(arguments);
        }

        AZStd::unique_ptr<ToolPage> m_editor;
        AZStd::unique_ptr<ToolPage> m_inspector;
        QString m_address = "127.0.0.1:40000";
        QString m_protocolId = "0";
        QString m_keyFile;
    };

    class EditorModule : public GemModule
    {
    public:
        AZ_RTTI(EditorModule, "{8F14B7D0-2C69-4E35-9AB1-57E0D3C84A9C}", GemModule);
        AZ_CLASS_ALLOCATOR(EditorModule, AZ::SystemAllocator);

        EditorModule()
        {
            m_descriptors.push_back(EditorComponent::CreateDescriptor());
        }

        AZ::ComponentTypeList GetRequiredSystemComponents() const override
        {
            AZ::ComponentTypeList required = GemModule::GetRequiredSystemComponents();
            required.push_back(azrtti_typeid<EditorComponent>());
            return required;
        }
    };
} // namespace LibNetcode

AZ_DECLARE_MODULE_CLASS(Gem_LibNetcode_Editor, LibNetcode::EditorModule)
