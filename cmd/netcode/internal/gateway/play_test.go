//go:build linux

package gateway

import (
	"fmt"
	"mime"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/libnetcode/libnetcode/cmd/netcode/internal/page/pagetest"
	"github.com/libnetcode/libnetcode/cmd/netcode/internal/serving"
)

const (
	// playTimeout stands in for the 10 s of silence that end a connection.
	playTimeout = 3 * time.Second
	playBots    = 11
	playSlots   = 16
	// playPrograms counts the server, the backend and the gateway too.
	playPrograms = playBots + 3

	canReload  = `reload.checkVisibility({visibilityProperty: true})`
	inFullGame = `notice.hidden && own("Player").length === 1 && [...session.table("Player")].length === 12`
)

// playRun is one run of "make play".
type playRun struct {
	*exec.Cmd
	t   *testing.T
	url string
}

func startPlay(t *testing.T) *playRun {
	r := &playRun{Cmd: program(t, "node", built(t, "web/arena/play.js"), "--timeout", playTimeout.String()), t: t}
	r.Stderr = t.Output()
	r.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // as a shell's job has
	r.url = regexp.MustCompile(`http://\S+`).FindString(firstLine(t, r.Cmd))
	return r
}

// children returns the ids of its programs whose command lines have some text.
func (r *playRun) children(text string) (ids []int) {
	list, err := os.ReadFile(fmt.Sprintf("/proc/%d/task/%[1]d/children", r.Process.Pid))
	require.NoError(r.t, err)
	for id := range strings.FieldsSeq(string(list)) {
		line, _ := os.ReadFile("/proc/" + id + "/cmdline") // it may have just gone
		if number, err := strconv.Atoi(id); err == nil && len(line) > 0 && strings.Contains(string(line), text) {
			ids = append(ids, number)
		}
	}
	return ids
}

func (r *playRun) signal(id int, signal syscall.Signal) {
	require.NoError(r.t, syscall.Kill(id, signal))
}

// replace kills one of its programs, and waits until it has a full set again.
func (r *playRun) replace(text string) {
	id := r.children(text)[0]
	r.signal(id, syscall.SIGKILL)
	require.Eventually(r.t, func() bool {
		return syscall.Kill(id, 0) != nil && len(r.children("")) == playPrograms
	}, patience, glance, text)
}

// interrupt does what Ctrl-C does, and requires that no program is left.
func (r *playRun) interrupt() {
	children := r.children("")
	r.signal(-r.Process.Pid, syscall.SIGINT)
	require.NoError(r.t, r.Wait())
	for _, id := range children {
		require.NoDirExists(r.t, fmt.Sprint("/proc/", id))
	}
}

func awaitNotice(p *pagetest.Page, title string) {
	p.Await(`!notice.hidden && document.getElementById("status").textContent === ` + strconv.Quote(title))
}

// The steps share one browser and one game, since each is slow to start.
func TestPlayInChromium(t *testing.T) {
	refusalsToStartAreExplained(t)
	play, second := startPlay(t), startPlay(t)
	require.NotEqual(t, play.url, second.url)
	second.interrupt()

	p := openArena(t, strings.Replace(play.url, "127.0.0.1", "localhost", 1))
	p.Resize(800, 500) // fewer pixels make for quicker frames
	p.Await(inFullGame)
	p.Await(`transport.textContent.toLowerCase() === session.transport`)
	slidersAreLabelledAndWork(t, p)
	nothingStaysHeld(t, p)
	fingersPlay(t, p)
	smallWindowsFit(t, p)
	endedProgramsAreReplaced(t, p, play)
	pausesAreShownAndSurvived(t, p, play)

	play.interrupt()
	awaitNotice(p, "The arena has stopped")
	p.Photograph("play-stopped")
	play = startPlay(t)
	p.Await(inFullGame)
	p.Await(`session.stats().rtt > 0.12`) // the sliders still apply

	aFullArenaIsWaitedForAndAFaultIsShown(t, p, play)
	failedLoadsOfferAReload(t, p, play)
	play.interrupt()
}

func slidersAreLabelledAndWork(t *testing.T, p *pagetest.Page) {
	p.Type("#latency", strings.Repeat(pagetest.ArrowRight, 12))
	p.Type("#loss", strings.Repeat(pagetest.ArrowRight, 10))
	require.Equal(t, "Added round trip: 120 ms,Loss, each way: 10%",
		p.Text(`[latency, loss].map((slider) => slider.labels[0].textContent + ": " + slider.getAttribute("aria-valuetext")).join()`))
	require.True(t, p.Holds(`own("Player")[0].row.velocity.x === 0`), "a slider's arrows are not the game's")
	p.Await(`session.stats().rtt > 0.12 && session.stats().packetsLost > 3`)
	p.Keys(strings.Repeat(pagetest.ArrowLeft, 10))
}

func nothingStaysHeld(t *testing.T, p *pagetest.Page) {
	// nextInput gives what a later frame passes to the session.
	p.Holds(`window.nextInput = () => new Promise((resolve) => session.setInput = (input) => (delete session.setInput, resolve(input)))`)
	const idle = `nextInput().then(nextInput).then(({move, shoot, launch}) => !move.x && !move.y && !shoot && !launch)`

	p.Click("#world")
	p.KeyDown("d")
	p.Await(`own("Player")[0].row.velocity.x > 11`)
	p.NewTab("about:blank").KeyUp("d")
	p.Show()
	require.True(t, p.Holds(idle), "a key came up in another tab")
	p.KeyUp("d")

	for _, loss := range []string{
		`dispatchEvent(new Event("blur"))`,
		`document.dispatchEvent(new Event("visibilitychange"))`,
		`network.dispatchEvent(new Event("contextmenu", {bubbles: true}))`,
		`dispatchEvent(new KeyboardEvent("keyup", {key: "Meta", code: "MetaLeft"}))`,
	} {
		p.KeyDown("w")
		require.False(t, p.Holds(idle))
		p.Holds(loss)
		require.True(t, p.Holds(idle), loss)
		p.KeyUp("w")
	}
	p.Holds(`dispatchEvent(new KeyboardEvent("keydown", {code: "KeyS", ctrlKey: true}))`)
	require.True(t, p.Holds(idle), "a shortcut is the browser's")

	p.Holds(`addEventListener("pointerdown", (event) => window.finger = event.pointerId)`)
	for _, loss := range []string{`dispatchEvent(new Event("blur"))`, `world.dispatchEvent(new PointerEvent("pointercancel", {pointerId: finger}))`} {
		p.Touch("#world", 5, 5)
		require.False(t, p.Holds(idle))
		p.Holds(loss)
		require.True(t, p.Holds(idle), loss)
		p.Lift()
	}
}

func fingersPlay(t *testing.T, p *pagetest.Page) {
	p.Resize(380, 700)
	require.True(t, p.Holds(`keys.hidden && !sticks.hidden`), "a touch brings up the sticks")
	p.Touch("#move-stick", -40, 0)
	p.Await(`own("Player")[0].row.velocity.x < -10`)
	p.Photograph("play-touch")
	p.Lift()
	p.Touch("#aim-stick", 0, -40)
	p.Await(`own("Rocket").some(({row}) => row.velocity.y < -24)`)
	p.Lift()
	p.Touch("#rail", 0, 0)
	p.Await(`own("Player")[0].row.cooldown > 20`) // only the rail gun takes so long
	p.Lift()
	p.Await(`Math.abs(own("Player")[0].row.velocity.x) < 0.1`)
}

func smallWindowsFit(t *testing.T, p *pagetest.Page) {
	// It names each part that is off the screen, on top of another, or too narrow for its text.
	const misfits = `(() => {
		const parts = [...document.querySelectorAll("#network, #score, #map, #keys, #sticks > *")].filter((part) => part.offsetWidth);
		return parts.filter((part) => {
			const a = part.getBoundingClientRect();
			const covers = (b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
			return a.left < 0 || a.top < 0 || a.right > innerWidth || a.bottom > innerHeight || part.scrollWidth > part.clientWidth ||
				parts.some((other) => other !== part && covers(other.getBoundingClientRect()));
		}).map((part) => part.id).join();
	})()`
	p.Await(`!network.open`)
	p.Click("#network summary")
	require.True(t, p.Holds(`network.open && document.activeElement === document.body`), "Space is still the game's")
	for _, size := range [][2]int{{320, 480}, {568, 320}, {770, 500}} {
		p.Resize(size[0], size[1])
		for _, touch := range []bool{true, false} {
			p.Holds(fmt.Sprintf(`sticks.hidden = !(keys.hidden = %t), network.open = true`, touch))
			require.Empty(t, p.Text(misfits), "at %v, with touch %t", size, touch)
			p.Photograph(fmt.Sprintf("play-%d-%t", size[0], touch))
		}
	}
}

func endedProgramsAreReplaced(t *testing.T, p *pagetest.Page, play *playRun) {
	p.Holds(`window.before = {session, id: own("Player")[0].id}`)
	play.replace("arena_guest")
	p.Holds(`window.most = 0, setInterval(() => most = Math.max(most, [...session.table("Player")].length), 50)`)
	play.replace("\x00backend\x00")
	require.True(t, p.Holds(`notice.hidden && session === before.session && own("Player")[0].id === before.id`), "the game went on")

	for _, name := range []string{"\x00gateway\x00", "arena_server"} {
		p.Holds(`window.before = session`)
		play.replace(name)
		p.Await(`session !== before && ` + inFullGame)
	}
}

func pausesAreShownAndSurvived(t *testing.T, p *pagetest.Page, play *playRun) {
	// This is shown only while the connection has yet to time out.
	server := play.children("arena_server")[0]
	defer func() { _ = syscall.Kill(-play.Process.Pid, syscall.SIGCONT) }() // so that a failed test can end it
	play.signal(server, syscall.SIGSTOP)
	awaitNotice(p, "The server is not answering")
	require.Equal(t, "–", p.Text(`rtt.textContent`))

	// The bots give up on the server, and then everything sleeps for longer than the page waits.
	bot := play.children("arena_guest")[0]
	require.Eventually(t, func() bool { return syscall.Kill(bot, 0) != nil }, patience, glance)
	play.signal(-play.Process.Pid, syscall.SIGSTOP)
	awaitNotice(p, "The arena is not answering")
	p.Await(`session.clientIndex < 0`)
	play.signal(-play.Process.Pid, syscall.SIGCONT)
	p.Await(inFullGame)
	require.Equal(t, "12", p.Text("most"), "nobody who came back has taken a second slot")
	require.Equal(t, []int{server}, play.children("arena_server"), "it is the same game")
}

func aFullArenaIsWaitedForAndAFaultIsShown(t *testing.T, p *pagetest.Page, play *playRun) {
	tokens := p.Text(`fetch("services.json").then((answer) => answer.json()).then((services) => services.tokens)`)
	for range playSlots - playBots - 1 {
		_, _, token := (&running{t: t}).call(http.MethodPost, tokens, "")
		guest := program(t, built(t, "bin/arena_guest"), "-")
		guest.Stdin = strings.NewReader(token)
		require.NoError(t, guest.Start())
	}
	p.Await(fmt.Sprint(`[...session.table("Player")].length === `, playSlots))
	late := p.NewTab(play.url + "?from=a-link")
	awaitNotice(late, "The arena is full")

	p.Show()
	p.Holds(`session.send = () => { throw new Error("<b>a fault</b>") }`)
	awaitNotice(p, "The game has stopped with an error")
	require.Equal(t, "<b>a fault</b>", p.Text(`detail.textContent`))
	require.True(t, p.Holds(canReload))
	late.Show()
	late.Await(`notice.hidden`)
	late.Go("about:blank")
	p.Show()
}

func failedLoadsOfferAReload(t *testing.T, p *pagetest.Page, play *playRun) {
	target, err := url.Parse(play.url)
	require.NoError(t, err)
	// serve has a handler answer for one of the page's files.
	serve := func(path string, handler http.HandlerFunc) {
		mux := http.NewServeMux()
		mux.Handle("/", httputil.NewSingleHostReverseProxy(target))
		mux.Handle(path, handler)
		site := httptest.NewServer(mux)
		t.Cleanup(site.Close)
		p.Go(site.URL)
	}

	serve("/dist/netcode.wasm", func(_ http.ResponseWriter, r *http.Request) {
		select {
		case <-r.Context().Done():
		case <-t.Context().Done():
		}
	})
	awaitNotice(p, "Joining…")
	require.False(t, p.Holds(canReload))
	p.Holds(`document.getAnimations().forEach((wait) => wait.finish())`)
	require.True(t, p.Holds(canReload), "a load that never ends")

	for _, path := range []string{"/arena.css", "/main.js", "/dist/index.js", "/dist/netcode.wasm"} {
		t.Log("without", path)
		serve(path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", mime.TypeByExtension(filepath.Ext(path))) // or Firefox logs an error of its own
			w.WriteHeader(http.StatusNotFound)
		})
		awaitNotice(p, "The game could not be loaded")
		require.True(t, p.Holds(canReload), path)
	}
	p.Photograph("play-failed")

	// This also stands in for the backend.
	serve("/services.json", func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			serving.Refuse(w, http.StatusServiceUnavailable, "no_server", "no server is ready", 0)
		} else {
			serving.Send(w, "application/json", []byte(`{"tokens": "/services.json", "gateway": "/unused"}`))
		}
	})
	awaitNotice(p, "The backend has not let you in")
	require.Equal(t, "no server is ready", p.Text(`detail.textContent`))
}

func refusalsToStartAreExplained(t *testing.T) {
	refusal := func(script string, args ...string) string {
		printed, err := program(t, "node", append([]string{script}, args...)...).CombinedOutput()
		require.EqualError(t, err, "exit status 1", string(printed))
		require.NotContains(t, string(printed), "play.js", "it is no stack trace")
		return string(printed)
	}
	script := built(t, "web/arena/play.js")
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer func() { require.NoError(t, taken.Close()) }()
	port := strconv.Itoa(taken.Addr().(*net.TCPAddr).Port)
	require.Contains(t, refusal(script, "--port", port), "port "+port+" is in use")
	require.Contains(t, refusal(script, "--port", "http"), `PORT is "http"`)
	require.Contains(t, refusal(script, "--port", "0", "--timeout", "soon"), `invalid argument "soon"`, "the backend's own words")

	unbuilt := filepath.Join(t.TempDir(), "web/arena")
	require.NoError(t, os.CopyFS(unbuilt, os.DirFS(filepath.Dir(script))))
	require.NoError(t, os.WriteFile(filepath.Join(unbuilt, "package.json"), []byte(`{"type": "module"}`), 0o600))
	require.Contains(t, refusal(filepath.Join(unbuilt, "play.js"), "--port", "0"), "bin/arena_server cannot be run")
}
